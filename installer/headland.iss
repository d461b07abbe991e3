; The Windows installer, for Inno Setup 6.3 or later. It installs for one user and needs no administrator.
; installer/build.py defines Version.

[Setup]
AppId=Headland
AppName=Headland
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Headland
DisableProgramGroupPage=yes
; An upgrade empties _internal, so the folder must be Headland's own.
DisableDirPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
ChangesAssociations=yes
SetupIconFile=..\build\installer\headland.ico
UninstallDisplayIcon={app}\headland-gui.exe
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\Headland\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Headland"; Filename: "{app}\headland-gui.exe"
Name: "{autodesktop}\Headland"; Filename: "{app}\headland-gui.exe"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\.headland"; ValueType: string; ValueData: "Headland.Workbook"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\Headland.Workbook"; ValueType: string; ValueData: "Headland workbook"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Headland.Workbook\DefaultIcon"; ValueType: string; ValueData: "{app}\headland-gui.exe,0"
Root: HKA; Subkey: "Software\Classes\Headland.Workbook\shell\open\command"; ValueType: string; ValueData: """{app}\headland-gui.exe"" ""%1"""

[Run]
Filename: "{app}\headland-gui.exe"; Description: "{cm:LaunchProgram,Headland}"; Flags: nowait postinstall skipifsilent
