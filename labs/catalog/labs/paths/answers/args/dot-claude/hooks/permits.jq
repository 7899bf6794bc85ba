select(.tool_input.file_path | test("/permits/"))
| {hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "Permits are signed."}}
