@echo off
rem What PowerShell runs for `start`. `python3` and `python` may be shortcuts that only open the Store.
setlocal
set "NoDefaultCurrentDirectoryInExePath=1"
set "python=%CONTENT_AUDIT_PYTHON%"
for %%p in (py python python3) do if not defined python call :try %%p
if not defined python set "python=python"
call "%python%" -I -S "%~dp0run.py"
if not "%errorlevel%"=="0" exit /b 1
exit /b 0

:try
call %1 -I -S -c pass <nul >nul 2>nul
if "%errorlevel%"=="0" set "python=%1"
exit /b 0
