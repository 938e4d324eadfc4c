@echo off
rem Starts the shell. FLETCH_OPTS adds JVM flags, and JAVA_HOME picks the JDK.
rem Delayed expansion would eat the "!" of commands such as !tables, and of "!=".
setlocal DisableDelayedExpansion
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -Dsun.misc.unsafe.memory.access=allow -Ddev.fletch.shaded.org.jline.terminal.dumb=true %FLETCH_OPTS% -cp "%~dp0..\lib\fletch-jdbc.jar" dev.fletch.shell.Shell %*
exit /b %ERRORLEVEL%
