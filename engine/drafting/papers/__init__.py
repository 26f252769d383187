"""The methods of Sun et al. 2015 and Doran et al. 2004, and the systems they compare with."""
