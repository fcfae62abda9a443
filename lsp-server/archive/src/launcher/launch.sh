# shellcheck shell=sh
# What the checkout's launcher and the archive's share. Reading this file finds a Java that is new enough, or exits.
# coedpilot.cmd does the same for Windows: change the two together.

fail() {
  echo "coedpilot: $1" >&2
  exit 2
}

# On an older Java the program could not even start to say so.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
remedy="install Java 17 or later, or set JAVA_HOME to it"
command -v "$java" >/dev/null || fail "$java was not found; $remedy"
banner=$("$java" -version 2>&1 </dev/null) || fail "$java does not start; $remedy"
version=$(printf '%s\n' "$banner" | sed -n 's/^[a-z]* version "\([^"]*\)".*/\1/p')
case $version in
  [1-9] | [1-9][!0-9]* | 1[0-6] | 1[0-6][!0-9]*) fail "$java is Java $version, which is too old; $remedy" ;;
esac

# In a locale that is not UTF-8, or not installed, Java cannot read accents in file names and arguments.
if [ "$(uname)" = Linux ] && [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
  export LC_ALL=C.UTF-8
fi

# Takes the folder that holds models/, the file jvm.options, the class path, and the user's arguments.
launch() {
  home=$1
  options=$2
  class_path=$3
  shift 3
  terminal=false
  if [ -t 1 ]; then terminal=true; fi
  export DJL_OFFLINE=true OPT_OUT_TRACKING=true
  # shellcheck disable=SC2086 # The user's options are split into words on purpose.
  exec "$java" "@$options" -Dcoedpilot.home="$home" -Dcoedpilot.terminal=$terminal \
    ${COEDPILOT_JAVA_OPTS:-} -cp "$class_path" dev.coedpilot.server.Main "$@"
}
