package claude

import (
	"strings"

	"hooklab/sessions/doc"
)

// settingKinds are the settings whose wrong type costs the whole file. The program forgives the others.
var settingKinds = byName(map[doc.Kind]string{
	doc.String: `
		$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh awsCredentialExport claudeMd
		customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle
		plansDirectory pluginTrustMessage prUrlTemplate processWrapper proxyAuthHelper requiredMaximumVersion requiredMinimumVersion
		timeZone
	`,
	doc.Bool: `
		agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowManagedHooksOnly allowManagedMcpServersOnly
		allowManagedPermissionRulesOnly allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled
		autoContinueAtUsageLimit autoDreamEnabled autoMemoryEnabled autoScrollEnabled autoUploadSessions axScreenReader
		bashEditDiffEnabled channelsEnabled disableAgentView disableAllHooks disableArtifact disableBundledSkills
		disableClaudeAiConnectors disableCommandPluginSources disableDirectMcpSkills disableMcpEvents disableRemoteControl
		disableReplyCheck disableSideloadFlags disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows
		emojiCompletionEnabled enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels fastMode
		fastModePerSessionOptIn fileCheckpointingEnabled forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy
		includeGitInstructions inputNeededNotifEnabled isolatePeerMachines precomputeCompactionEnabled prefersReducedMotion
		promptSuggestionEnabled remoteControlAtStartup respectGitignore respondToBashCommands showClearContextOnPlanAccept
		showMessageTimestamps showThinkingSummaries showTurnDuration skipAutoPermissionPrompt skipDangerousModePermissionPrompt
		skipWebFetchPreflight spinnerTipsEnabled switchModelsOnFlag syncClaudeAiPlugins syncClaudeAiSkills syntaxHighlightingDisabled
		terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled useAutoModeDuringPlan verbose voiceEnabled
		wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings
	`,
	doc.Number: `
		cleanupPeriodDays desktopSessionCleanupPeriodDays feedbackSurveyRate skillListingBudgetFraction skillListingMaxDescChars
	`,
	doc.Map: `
		autoMode enabledPlugins env fileSuggestion hooks modelOverrides permissions pluginConfigs remote sandbox skillOverrides
		spinnerVerbs statusLine voice worktree
	`,
	doc.List: `
		allowedChannelPlugins allowedHttpHookUrls availableModels blockedMarketplaces claudeMdExcludes companyAnnouncements
		disabledMcpjsonServers enabledMcpjsonServers fallbackModel httpHookAllowedEnvVars pluginSuggestionMarketplaces sshConfigs
		strictKnownMarketplaces
	`,
})

// settingChoices are the settings whose unknown value costs the whole file.
var settingChoices = map[string][]string{
	"workflowSizeGuideline":       {"unrestricted", "small", "medium", "large"},
	"defaultShell":                {"bash", "powershell"},
	"parentSettingsBehavior":      {"first-wins", "merge"},
	"managedSourcesBehavior":      {"first-wins", "merge"},
	"feedbackDrafts":              {"notify", "quiet", "off"},
	"autoUpdatesChannel":          {"latest", "stable", "rc"},
	"tui":                         {"default", "fullscreen"},
	"disableAutoMode":             {"disable"},
	"disableDeepLinkRegistration": {"disable"},
	"daemonColdStart":             {"transient", "ask"},
	"defaultView":                 {"chat", "transcript"},
}

func byName(lists map[doc.Kind]string) map[string]doc.Kind {
	kinds := map[string]doc.Kind{}
	for kind, names := range lists {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}
