@echo off
rem Starts skillopt. SKILLOPT_JAVA_OPTS adds JVM options.
setlocal
set "SKILLOPT_LAUNCHER=%~f0"
for %%R in ("%~dp0..") do set "ROOT=%%~fR"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -Xms64m -Xmn24m -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED %SKILLOPT_JAVA_OPTS% "-Dskillopt.home=%ROOT%" -cp "%ROOT%\lib\*;%ROOT%\plugins\*" io.skillopt.cli.Main %*
exit /b %ERRORLEVEL%
