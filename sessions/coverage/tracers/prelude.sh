# The functions that an instrumented script calls, in POSIX sh. $_hl_dir is the recording's folder.
# Most take a command's id and the exit status so far, and return that status, so that $? is as the script left it.
_hl_count=0 _hl_via= _hl_shell=${BASH:-/bin/sh}

# Fails once the limit is reached, so that an endless loop does not fill the disk.
_hl_log() {
  _hl_count=$((_hl_count + 1))
  [ "$_hl_count" -ne 50000 ] || command printf 'full\n' >>"$_hl_dir/log"
  [ "$_hl_count" -lt 50000 ] && command printf '%s\n' "$1" >>"$_hl_dir/log"
}

if [ -n "${BASH_VERSION-}" ]; then
  eval '_hl_begin() { _hl_pipestatus=("${PIPESTATUS[@]}"); _hl_log "begin $1"; return "$2"; }'
else
  _hl_begin() { _hl_log "begin $1"; return "$2"; }
fi

_hl_end() { _hl_log "end $1 $2"; return "$2"; }

# Values may hold anything, and a long write is not atomic, so each command has its own file for them.
_hl_values() {
  _hl_id=$1 _hl_status=$2
  shift 2
  _hl_log "values $_hl_id" && command printf '%.1000s\000' "$#" "$@" >>"$_hl_dir/$_hl_id"
  return "$_hl_status"
}

# _hl_values for a command that may start a script. $_hl_via is the launcher if the command is a program.
_hl_program() {
  _hl_values "$@"
  shift 2
  [ "${1-}" != exec ] || shift
  _hl_via=$(command -v -- "${1-}" 2>/dev/null)
  case $_hl_via in
    */*) if [ -f "$_hl_via" ] && [ -x "$_hl_via" ]; then _hl_via=$_hl_dir/hooklab-trace; else _hl_via=; fi ;;
    *) _hl_via= ;;
  esac
  return "$_hl_status"
}

_hl_return() { return "$1"; }

# Runs a command whose words must be expanded only once.
_hl_call() {
  _hl_program "$@" && :
  shift 2
  if [ "${1-}" = exec ]; then
    shift
    exec ${_hl_via:+"$_hl_via"} ${_hl_via:+"$_hl_shell"} "$@"
  fi
  _hl_return "$_hl_status" && :
  ${_hl_via:+"$_hl_via"} ${_hl_via:+"$_hl_shell"} "$@"
}

# Prints the file to source in place of the one named.
_hl_source() {
  _hl_values "$1" 0 "$2" "${3-}"
  "$_hl_dir/hooklab-trace" "$_hl_shell" . "${3-}"
}
