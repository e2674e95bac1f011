package settings

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"unstuck/core/words"
)

// blockedPorts are the "bad ports" of the Fetch standard, to which browsers send nothing.
var blockedPorts = []int{
	1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109, 110,
	111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532,
	540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061,
	6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080,
}

// Warning says which of the named settings, or of all, have a value that is allowed and yet cannot do what was meant.
func (s Settings) Warning(keys ...string) error {
	if len(keys) == 0 {
		keys = Keys()
	}
	var warnings []error
	for _, key := range keys {
		f, _ := lookUp(key)
		warnings = append(warnings, s.warningOf(f.key))
	}
	return errors.Join(warnings...)
}

func (s Settings) warningOf(key string) error {
	switch key {
	case "excludeTools":
		if i := slices.IndexFunc(s.ExcludeTools, isPattern); i >= 0 {
			return words.Error("warning.tool-pattern", "Key", key, "Value", quote(s.ExcludeTools[i]))
		}
		for _, name := range s.ExcludeTools {
			if meant := toolMeant(name); meant != name {
				return words.Error("warning.tool-misspelt", "Key", key, "Value", quote(name), "Tool", meant)
			}
		}
	case "retry.skipCodes":
		if i := slices.IndexFunc(s.Retry.SkipCodes, func(code string) bool { return isPattern(code) || isStatusRange(code) }); i >= 0 {
			return words.Error("warning.code-pattern", "Key", key, "Value", quote(s.Retry.SkipCodes[i]))
		}
	case currencyKey:
		if usual := s.currencyOfLanguage(); s.Currency == "system" && s.currency() != usual {
			return words.Error("warning.marked", "Marked", string(s.currency()), "Usual", string(usual))
		}
	case "port":
		if slices.Contains(blockedPorts, s.Port) {
			return words.Error("warning.port", "Port", s.Port, "Other", Default().Port)
		}
	}
	return nil
}

// Warning says that the project's folder is not there, which may be a typo. It may wait a moment for the disk.
func (p Project) Warning() error {
	switch found := locate(p.Folder); {
	case found.trouble != nil && !errors.Is(found.trouble, fs.ErrNotExist):
		return words.Error("warning.folder-unreachable", "Folder", p.Folder)
	case found.onDisk == nil || !found.onDisk.IsDir():
		return words.Error("warning.no-folder", "Folder", p.Folder)
	}
	return nil
}

// commonTools serve as hints for spelling, and for nothing else. Other agents write Bash or WebFetch.
var commonTools = []string{
	"ask_user_question", "bash", "create_goal", "edit", "exit_plan_mode", "get_goal", "glob", "grep", "job_kill", "job_list", "job_output",
	"pwsh", "read", "read_image", "run_code", "skill", "str_replace_editor", "todo_write", "update_goal", "web_fetch", "web_search", "write",
}

// toolMeant returns the common tool that a name spells in another style, or else the name.
func toolMeant(name string) string {
	letters := strings.NewReplacer("_", "", "-", "").Replace
	if i := slices.IndexFunc(commonTools, func(tool string) bool { return strings.EqualFold(letters(tool), letters(name)) }); i >= 0 {
		return commonTools[i]
	}
	return name
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?|^$") }

// isStatusRange is true of 4XX and of 500-599.
func isStatusRange(code string) bool {
	return strings.Trim(code, "0123456789X-~") == "" && strings.ContainsAny(code, "X-~")
}
