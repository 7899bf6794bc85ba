def deny($why):
  {hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: $why}};

if .tool_name | startswith("mcp__fleet__") then deny("Try it on fleet_staging.")
elif .tool_name == "Bash" and (.tool_input.command | test("(^|[;&|] *)git tag( |$)")) then deny("The team tags releases.")
else empty
end
