# Copilot CLI reports no hook's input or output. It starts each hook with bash, which reads this file first (BASH_ENV).
# The hook then runs in a second bash, and what passes through is kept beside this file.
unset BASH_ENV
if [ -n "${COPILOT_PROJECT_DIR-}" ] && [ -n "${BASH_EXECUTION_STRING-}" ]; then
	# The user's hooks are read through a link in the scratch home.
	[ -z "${COPILOT_HOOK_DIR-}" ] || COPILOT_HOOK_DIR=${COPILOT_HOOK_DIR/#"$COPILOT_HOME"/$HOOKLAB_USER_FOLDER}
	runs=${BASH_SOURCE[0]%/*}/runs
	run=$runs/$$
	printf %s "$BASH_EXECUTION_STRING" >"$run.command"
	cat >"$run.stdin"
	echo $$ >>"$runs/order"
	{ "$BASH" --norc --noprofile -c "$BASH_EXECUTION_STRING" <"$run.stdin" >>"$run.stdout" 2>>"$run.stderr"; } 2>/dev/null
	status=$?
	printf %s $status >"$run.exit"
	[ ! -s "$run.stdout" ] || cat "$run.stdout"
	[ ! -s "$run.stderr" ] || cat "$run.stderr" >&2
	exit $status
fi
