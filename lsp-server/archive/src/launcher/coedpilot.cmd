@echo off
rem Runs CoEdPilot from an unpacked archive. launch.sh does the same for other systems: change the two together.
setlocal DisableDelayedExpansion
for %%F in ("%~dp0..") do set "COEDPILOT_HOME=%%~fF"

set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
"%JAVA%" -version <nul >nul 2>&1
if errorlevel 1 goto noJava
rem Only Java 17 and later know this option. On an older one the program could not even start to say so.
"%JAVA%" --enable-native-access=ALL-UNNAMED -version <nul >nul 2>&1
if errorlevel 1 goto oldJava

set "DJL_OFFLINE=true"
set "OPT_OUT_TRACKING=true"
"%JAVA%" "@%COEDPILOT_HOME%\lib\jvm.options" "-Dcoedpilot.home=%COEDPILOT_HOME%" ^
  %COEDPILOT_JAVA_OPTS% -cp "%COEDPILOT_HOME%\lib\*" dev.coedpilot.server.Main %*
exit /b %ERRORLEVEL%

:noJava
>&2 echo coedpilot: "%JAVA%" was not found or does not start; install Java 17 or later, or set JAVA_HOME to it
exit /b 2

:oldJava
>&2 echo coedpilot: "%JAVA%" is too old; install Java 17 or later, or set JAVA_HOME to it
exit /b 2
