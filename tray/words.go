package tray

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/words"
	"unstuck/tray/autostart"
)

func joined(parts ...string) string { return strings.Join(nonEmpty(parts), " · ") }

func stacked(lines ...string) string { return strings.Join(nonEmpty(lines), "\n") }

func nonEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// counted says nothing of none.
func counted(lang words.Language, id string, count int) string {
	if count == 0 {
		return ""
	}
	return lang.T(id, "Count", count)
}

// optional is empty for an id that has no message.
func optional(lang words.Language, id string, namesAndValues ...any) string {
	if lang.Has(id) {
		return lang.T(id, namesAndValues...)
	}
	return ""
}

// marked keeps the demo from being taken for the real thing.
func marked(lang words.Language, demo bool, text string) string {
	if demo {
		return joined(lang.T("tray.demo"), text)
	}
	return text
}

// agentName is the agent's title or, until it has one, the name of its folder.
func agentName(lang words.Language, info agent.Info) string {
	return cmp.Or(shortName(info.Title), shortName(core.FolderName(info.Project)), lang.T("tray.agent.unnamed"))
}

func failureWords(lang words.Language, local localState) (title, cause string) {
	title, cause = lang.T("tray.failed"), plain(local.failure.Error(), 200)
	if local.failed == setLogin {
		title = lang.T("tray.failed.login")
	}
	switch {
	case errors.Is(local.failure, autostart.ErrTemporaryBinary):
		cause = lang.T("tray.failed.temporary")
	case errors.Is(local.failure, fleet.ErrNotWaiting):
		cause = lang.T("tray.failed.too-late")
	}
	return title, cause
}
