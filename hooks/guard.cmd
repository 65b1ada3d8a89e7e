@echo off
rem Only exit 2 denies a tool call, so every failure of the hook becomes that.
call "%~dp0start.cmd"
if not "%errorlevel%"=="0" exit /b 2
exit /b 0
