@echo off
call "%~dp0skillopt.cmd" %*
exit /b %ERRORLEVEL%
