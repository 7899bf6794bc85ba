#!/bin/sh
# The agent is not finished while a timetable is broken.
report=$(bin/validate) && exit 0
printf 'Mend these lines:\n%s\n' "$report" >&2
exit 2
