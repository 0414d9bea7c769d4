# shellcheck shell=bash
# Finding Java, and choosing its locale, flags and class path.
# The files of this folder are sourced with $root set to the top of the checkout or installation. They keep to bash 3.2
# and to the options of BSD's tools, which macOS ships.

: "${root:?}"

fail() {
  printf 'quern: %s\n' "$1" >&2
  exit 1
}

# Sets $java, $java_version and $java_major.
find_java() {
  if [[ -n ${JAVA_HOME:-} ]]; then
    java=$JAVA_HOME/bin/java
    [[ -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, but there is no bin/java there. Point it at a JDK, 17 or later."
  else
    java=$(command -v java) || fail "Java was not found. Install a JDK, 17 or later, or set JAVA_HOME."
  fi
  # Unlike -version, this starts no JVM.
  local pattern='version "(([0-9]+)[^"]*)"'
  [[ $("$java" -fullversion 2>&1) =~ $pattern ]] || fail "$java does not run. Install a JDK, 17 or later, or set JAVA_HOME."
  java_version=${BASH_REMATCH[1]}
  java_major=${BASH_REMATCH[2]}
  ((java_major >= 17)) || fail "$java is Java $java_version, but Quern needs 17 or later. Install one, or set JAVA_HOME."
}

# The JVM decodes arguments and file names by the locale, and under "C" it would lose all but ASCII.
choose_locale() {
  if [[ $OSTYPE == darwin* ]]; then
    [[ ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} == *UTF-8 ]] || export LC_ALL=en_US.UTF-8
  else
    case $(locale charmap 2>&1) in
      UTF-8 | ISO-8859-* | EUC-* | GB* | KOI8-*) ;;
      *) export LC_ALL=C.UTF-8 ;;
    esac
  fi
  # Java tells a closed pipe from a full disk only by the C library's message, so that must stay in English.
  export LANGUAGE=C
}

# Sets the array $jvm_flags. QUERN_JAVA_OPTS come last, and so win.
choose_jvm_flags() {
  jvm_flags=(
    -XX:MaxRAMPercentage=50
    # Planning recurses once for each WITH query, subquery and window of a statement.
    -Xss64m
    -Dfile.encoding=UTF-8
    # The JVM's own warnings would otherwise land among the results.
    -Xlog:disable '-Xlog:all=warning,cds*=off:stderr' -XX:+DisplayVMOutputToStderr
    # A new query waits for its kernels to be compiled. They loop over one batch a call, so they are compiled whole after a
    # few calls, and not once more in the middle of a loop.
    -XX:Tier3MinInvocationThreshold=2 -XX:Tier3CompileThreshold=4000 -XX:Tier4MinInvocationThreshold=8
    -XX:Tier4CompileThreshold=40000 -XX:Tier4BackEdgeThreshold=400000
  )
  local collector='-XX:\+Use[A-Za-z0-9]+GC' extra
  [[ "${QUERN_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" =~ $collector ]] ||
    jvm_flags+=(-XX:+UseParallelGC -XX:NewRatio=5) # The old generation must hold all of memory_limit.
  if ((java_major >= 23)); then
    # The codecs and the terminal use native code and Unsafe, about which later JDKs warn.
    jvm_flags+=(--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)
  fi
  if ((java_major >= 25)); then
    # Lets Quern load the Vector API, which --add-modules would announce with a warning on every run.
    jvm_flags+=(--add-exports=java.base/jdk.internal.module=ALL-UNNAMED)
    # An AOT cache that does not suit the user's options is only slower to start without.
    jvm_flags+=('-Xlog:aot*=off:stderr')
  fi
  # Scans sweep gigabytes of resident columns, and miss the TLB far less on huge pages.
  local huge_pages=
  { read -r huge_pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null || true
  if [[ $huge_pages == *'[madvise]'* ]]; then
    jvm_flags+=(-XX:+UseTransparentHugePages)
  fi
  read -r -d '' -a extra <<<"${QUERN_JAVA_OPTS:-}" || true
  jvm_flags+=(${extra[@]+"${extra[@]}"})
}

# class_path JAR: the jar, whose manifest names the libraries, and then the folders of configuration.
class_path() {
  printf '%s' "$1:$root/conf${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}${QUERN_CLASSPATH:+:$QUERN_CLASSPATH}"
}

# Everything that comes before starting a JVM.
prepare_java() {
  [[ $root != *:* && $root/ != *'!/'* ]] ||
    fail "Java cannot load classes from a path with a colon, or a folder whose name ends in '!'. Move or rename $root."
  find_java
  choose_locale
  choose_jvm_flags
}
