# shellcheck shell=bash
# Codex reports nothing of what its hooks read and print. So bash or zsh reads this file before each command that
# Codex gives it. If that is a hook, it runs in a second shell, and its streams are copied to files on their way.
hooklab_run=$HOOKLAB_RUNS/$$
hooklab_command=${BASH_EXECUTION_STRING-${ZSH_EXECUTION_STRING-}}
hooklab_shell=$HOOKLAB_SHELL
# Only the model's own commands are told their thread. They get a login shell, whose profile may have reset PATH.
[ -z "${CODEX_THREAD_ID-}" ] || PATH=$HOOKLAB_PATH:$PATH
unset BASH_ENV ZDOTDIR CODEX_HOME HOOKLAB_RUNS HOOKLAB_SHELL HOOKLAB_PATH HOOKLAB_KEY

if [ -n "$hooklab_command" ] && [ -z "${CODEX_THREAD_ID-}" ]; then
	printf %s "$hooklab_command" >"$hooklab_run.command"
	cat >"$hooklab_run.stdin"
	{
		{
			# shellcheck disable=SC2002 # its stdin must be a pipe
			cat "$hooklab_run.stdin" 2>/dev/null 3>&- | "$hooklab_shell" -c "$hooklab_command" >&3 3>&-
			echo $? >"$hooklab_run.status"
		} 2>&1 | tee "$hooklab_run.stderr" >&2
	} 3>&1 | tee "$hooklab_run.stdout"
	read -r hooklab_status <"$hooklab_run.status"
	echo "$hooklab_status" >"$hooklab_run.exit" # only now, as Codex waits for the streams to close
	exit "$hooklab_status"
fi
