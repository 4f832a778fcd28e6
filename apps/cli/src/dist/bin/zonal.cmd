@echo off
rem Runs the zonal command on the module path, with the Vector API on. It honours JAVA_HOME and JAVA_OPTS.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" "@%~dp0jvm.options" --add-modules=jdk.incubator.vector %JAVA_OPTS% ^
  "-Dzonal.plugins=%~dp0..\plugins" --module-path "%~dp0..\lib" --module io.zonal.cli/io.zonal.cli.Main %*
exit /b %ERRORLEVEL%
