# Succeeds if a file's name fits one of the patterns on stdin, which has one a line.
fits_any() {
  while read -r pattern || [ -n "$pattern" ]; do
    case ${1##*/} in $pattern) return 0 ;; esac
  done
  return 1
}
