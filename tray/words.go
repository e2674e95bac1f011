package tray

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"unstuck/assets"
	"unstuck/core"
	"unstuck/tray/autostart"
)

func wordsFor(s core.Snapshot) assets.Messages { return assets.MessagesIn(s.Settings.Language) }

func joined(parts ...string) string { return strings.Join(nonEmpty(parts), " · ") }

func stacked(lines ...string) string { return strings.Join(nonEmpty(lines), "\n") }

func nonEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// counted says nothing of none.
func counted(words assets.Messages, id string, count int) string {
	if count == 0 {
		return ""
	}
	return words.T(id, "Count", count)
}

// optional is empty for an id that has no message.
func optional(words assets.Messages, id string, namesAndValues ...any) string {
	if text := words.T(id, namesAndValues...); text != id {
		return text
	}
	return ""
}

// marked keeps the demo from being taken for the real thing.
func marked(words assets.Messages, demo bool, text string) string {
	if demo {
		return joined(words.T("tray.demo"), text)
	}
	return text
}

// agentName is the agent's title or, until it has one, the name of its folder.
func agentName(words assets.Messages, agent core.AgentInfo) string {
	return cmp.Or(shortName(agent.Title), shortName(core.FolderName(agent.Project)), words.T("tray.agent.unnamed"))
}

func failureWords(words assets.Messages, local localState) (title, cause string) {
	title, cause = words.T("tray.failed"), plain(local.failure.Error(), 200)
	if local.failed == setLogin {
		title = words.T("tray.failed.login")
	}
	switch {
	case errors.Is(local.failure, autostart.ErrTemporaryBinary):
		cause = words.T("tray.failed.temporary")
	case errors.Is(local.failure, core.ErrNotWaiting):
		cause = words.T("tray.failed.too-late")
	}
	return title, cause
}
