# Shared by the scripts beside it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jar=$root/bootstrap/target/order-timeout.jar
example_jar=$root/examples/shop/target/shop.jar
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
# Debian keeps mariadbd here, outside an ordinary user's PATH.
export PATH=$PATH:/usr/sbin
sudo=()
[ "$(id -u)" -eq 0 ] || sudo=(sudo)

# need command:debian-package ... installs the packages of the commands that are missing, or says which they are.
need() {
  local pair missing=()
  for pair in "$@"; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! command -v apt-get >/dev/null || ! command -v "${sudo[0]:-apt-get}" >/dev/null; then
    echo "Please install these (named as Debian names them) and run this again: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2
}

need_build_tools() {
  need "${JAVA_HOME:+$JAVA_HOME/bin/}javac:default-jdk-headless" mvn:maven
}

need_servers() {
  need redis-server:redis-server mariadbd:mariadb-server
  need_postgresql
}

# Debian keeps the server off the PATH, and makes and starts a cluster with it unless told not to. Tests make their own.
need_postgresql() {
  if command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
    return
  fi
  local settings=/etc/postgresql-common/createcluster.d
  need pg_createcluster:postgresql-common
  "${sudo[@]}" mkdir -p "$settings"
  echo 'create_main_cluster = false' | "${sudo[@]}" tee "$settings/order-timeout.conf" >/dev/null
  need initdb:postgresql
  "${sudo[@]}" rm "$settings/order-timeout.conf"
}

# Debian starts it as a service, now and at every boot. Tests start their own.
need_pgbouncer() {
  if command -v pgbouncer >/dev/null; then
    return
  fi
  need pgbouncer:pgbouncer
  "${sudo[@]}" invoke-rc.d pgbouncer stop >&2
  "${sudo[@]}" update-rc.d pgbouncer disable >&2
}

# is_fresh JAR [further source ...] says whether the jar is newer than all its sources.
is_fresh() {
  [ -f "$1" ] && [ -z "$(find "$root" \( -name target -o -name .git -o -path "$root/examples" \) -prune -o \
    \( -name pom.xml -o -path '*/src/main/*' \) -newer "$1" -print -quit)" ] &&
    { [ $# -eq 1 ] || [ -z "$(find "${@:2}" -newer "$1" -print -quit)" ]; }
}

build_jar() {
  if is_fresh "$jar"; then
    return
  fi
  need_build_tools
  echo "Building $jar" >&2
  (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -pl bootstrap -am package >&2)
  # Maven leaves an unchanged jar as it is.
  touch "$jar"
}

install_starter() {
  need_build_tools
  echo "Installing order-timeout-spring-boot-starter, with its -test and -dashboard" >&2
  (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -pl spring-boot/starter-test,spring-boot/starter-dashboard -am install "$@" >&2)
}

build_example() {
  local shop=$root/examples/shop
  if is_fresh "$example_jar" "$shop/pom.xml" "$shop/src/main"; then
    return
  fi
  install_starter
  echo "Building $example_jar" >&2
  (cd "$shop" && mvn -B -q -Dmaven.test.skip clean package >&2)
}
