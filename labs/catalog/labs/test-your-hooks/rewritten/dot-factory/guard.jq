# Both guards in one, with other words and another way to refuse.
def folders: "(src/money|legacy|migrations)";
def paths_written: .file_path // (.input // "" | split("\n")[] | capture("^\\*\\*\\* (\\w+ File|Move to): (?<path>.*)").path);
def tidy: reduce (split("/")[] | select(. != ".")) as $part ([]; if $part == ".." then .[:-1] else . + [$part] end) | join("/");

.tool_input
| select(any(paths_written | tidy | ltrimstr(env.FACTORY_PROJECT_DIR + "/"); test("^" + folders + "/"))
    or (.command // "" | test("(>|\\b(rm|mv|tee|sed -i)\\b[^;&|]*)\\s*\\S*\\b" + folders + "(/|\\s|$)")))
| {hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "That folder is off limits."}}
