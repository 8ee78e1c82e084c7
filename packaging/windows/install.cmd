@echo off
rem Puts this folder's hexbattle in the Start menu and lets it open battles and campaigns.
rem "install.cmd --remove" undoes that. Neither needs an administrator.
setlocal
set "PROGRAM=%~dp0hexbattle.exe"
set "SHORTCUT=%APPDATA%\Microsoft\Windows\Start Menu\Programs\hexbattle.lnk"
set "CLASSES=HKCU\Software\Classes"

if "%~1"=="--remove" goto remove
for %%S in (hexbattle hexcampaign) do (
    reg add "%CLASSES%\.%%S" /ve /d "hexbattle.%%S" /f >nul
    reg add "%CLASSES%\hexbattle.%%S\DefaultIcon" /ve /d "%PROGRAM%,0" /f >nul
    reg add "%CLASSES%\hexbattle.%%S\shell\open\command" /ve /d "\"%PROGRAM%\" \"%%1\"" /f >nul
)
powershell -NoProfile -Command "$s = (New-Object -ComObject WScript.Shell).CreateShortcut($env:SHORTCUT); $s.TargetPath = $env:PROGRAM; $s.Save()"
echo hexbattle is in the Start menu. Run this again if you move the folder.
exit /b

:remove
for %%S in (hexbattle hexcampaign) do (
    reg delete "%CLASSES%\.%%S" /f >nul 2>&1
    reg delete "%CLASSES%\hexbattle.%%S" /f >nul 2>&1
)
del "%SHORTCUT%" 2>nul
echo hexbattle is out of the Start menu.
