# shellcheck shell=bash
# An archive of the classes that common commands load, which shortens every start. It fits one jar and one JDK.
# Nothing here may fail a command, which only starts more slowly without it.

: "${root:?}" "${java:?}" "${java_version:?}" "${java_major:?}" "${jar:?}"

# choose_archive COMMAND: sets $archive, and the $archive_flag that names it to the JVM.
choose_archive() {
  local folder=$root/olap-client/target servers=("${QUERN_STATE_DIR:-${HOME:-}/.quern/state}"/servers/*.sock)
  cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/quern
  # Only a checkout has that folder. An installation is never written to.
  [[ -O $folder && -w $folder ]] || folder=$cache$root
  # From JDK 25 it is an AOT cache, unless a server may do the work: that cache links all its classes at the start.
  if ((java_major >= 25)) && [[ $1 != serve && ! -e ${servers[0]} ]]; then
    archive=$folder/quern-$java_version.aot archive_flag=-XX:AOTCache
  else
    archive=$folder/quern-$java_version.jsa archive_flag=-XX:SharedArchiveFile
  fi
}

# A stamp beside the archive has the jar's path and time. A jar that is older may still be another, if tar unpacked it.
# An archive is code, so that of another user is not run.
archive_is_current() {
  local stamp=$archive.for made_for=
  { IFS= read -r made_for <"$stamp"; } 2>/dev/null || true
  [[ -O $archive && $made_for == "$jar" && ! $jar -nt $stamp && ! $jar -ot $stamp ]]
}

# dump SCRATCH JAR: runs the common commands in the scratch folder, and archives their classes in $archive.new.
dump() {
  local flags=("${jvm_flags[@]}" -Dquern.scalar=true -cp "$2")
  if [[ $archive == *.aot ]]; then
    "$java" -XX:AOTCacheOutput="$archive.new" "${flags[@]}" dev.quern.cli.Rehearsal "$1"
  else
    # An archive made at exit would leave out picocli, whose class files are too old for that.
    "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$1/list" "${flags[@]}" dev.quern.cli.Rehearsal "$1" &&
      "$java" -Xshare:dump -XX:SharedClassListFile="$1/list" -XX:SharedArchiveFile="$archive.new" "${flags[@]}"
  fi
}

rehearse() (
  scratch=$(mktemp -d "${TMPDIR:-/tmp}/quern.XXXXXX") || exit
  trap 'rm -rf "$scratch"' EXIT
  unset QUERN_JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS HADOOP_CONF_DIR
  export QUERN_STATE_DIR=$scratch/state
  choose_jvm_flags
  if [[ $archive == *.aot || $(printf %s "$jar" | LC_ALL=C tr -d 'A-Za-z0-9/._-') == '' ]]; then
    dump "$scratch" "$jar"
  else
    # JDK 17 archives no class whose path a URL must escape. It is shown copies, by a link that then turns to the jars.
    cp -Rp "$jar" "${jar%/*}/lib" "$scratch" && chmod -R u+w "$scratch" &&
      ln -sfn "$scratch" "$archive.jars" && dump "$scratch" "$archive.jars/quern.jar" &&
      ln -sfn "${jar%/*}" "$archive.jars"
  fi
)

make_archive() {
  # Another launcher may have made it while this one waited.
  ! archive_is_current || return 0
  [[ ! -t 2 ]] || echo "Archiving classes, once for this build, so that commands start sooner ..." >&2
  {
    # Upgrades leave archives behind.
    find "$cache" -name 'quern-*' \( -name '*.jsa' -o -name '*.aot' \) -atime +30 -exec rm -f {} +
    rm -f "$archive" "$archive.new"
    printf '%s\n' "$jar" >"$archive.for" && touch -r "$jar" "$archive.for"
    rehearse || rm -f "$archive.new"
    # An empty archive, which is not used, keeps a JDK that cannot make one from trying at every start.
    touch "$archive.new"
    mv -f "$archive.new" "$archive"
  } </dev/null >/dev/null 2>&1
}

ensure_archive() {
  archive_is_current || locked "${archive%/*}" make_archive || true
}

# Adds the archive to $jvm_flags. One that does not fit would also cost the JDK's own archive.
use_archive() {
  if [[ -s $archive ]] && archive_is_current; then
    jvm_flags=("$archive_flag=$archive" "${jvm_flags[@]}")
  fi
}
