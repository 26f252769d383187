<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hedsmith-desk">
    <comment>Hedsmith desk</comment>
    <icon name="hedsmith"/>
    <glob pattern="*.hedsmith"/>
  </mime-type>
</mime-info>
