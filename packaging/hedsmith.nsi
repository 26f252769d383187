; Installs for one user, with no administrator. windows.py defines the names in capitals.

!ifdef NSIS_WIN32_MAKENSIS
  Unicode true
!else
  Target amd64-unicode ; Wine may have no 32-bit half, and NSIS for Windows has no 64-bit one.
!endif
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh

!define WINDOW "$INSTDIR\hedsmith-window.exe"
!define CLASSES "Software\Classes"
!define KIND "Hedsmith.Article"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hedsmith"

Name "Hedsmith"
OutFile "${INSTALLER}"
BrandingText "Hedsmith ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Hedsmith"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Hedsmith will be removed. Your desks and settings will stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro AwaitClosing program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Close Hedsmith, then press Retry." /SD IDCANCEL IDRETRY +2
    Abort "Hedsmith is still running."
  ${Loop}
!macroend

; By name, since the folder may hold the user's files too.
!macro RemoveProgram
  !insertmacro AwaitClosing "${WINDOW}"
  !insertmacro AwaitClosing "$INSTDIR\hedsmith.exe"
  RMDir /r "$INSTDIR\hedsmith-files"
  Delete "${WINDOW}"
  Delete "$INSTDIR\hedsmith.exe"
!macroend

; This adds to "Open with", and changes no file's default program.
!macro Offer suffix
  WriteRegStr HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${KIND}" ""
!macroend

!macro Withdraw suffix
  DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${KIND}"
!macroend

!macro ForEachSuffix macro
  !define /redef ACTION ${macro}
  !include "${SUFFIXES}"
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section Install
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAMS}\*"
  WriteUninstaller "$INSTDIR\uninstall-hedsmith.exe"
  CreateShortcut "$SMPROGRAMS\Hedsmith.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro ForEachSuffix Offer

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Hedsmith"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" "Publisher" "The Hedsmith maintainers"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall-hedsmith.exe"'
  WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"$INSTDIR\uninstall-hedsmith.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall-hedsmith.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Hedsmith.lnk"
  DeleteRegKey HKCU "${ENTRY}"
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  !insertmacro ForEachSuffix Withdraw
SectionEnd
