package sessionlog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"unstuck/core/report"
)

// DSH keeps a log at <home>/sessions/<project>/<session id>/session[.v<format>].jsonl[.zstd].
const sessionsFolder = "sessions"

// Folder returns the folder of a DSH home that holds its logs.
func Folder(home string) string {
	return filepath.Join(home, sessionsFolder)
}

// HomeOf returns the DSH home that the log at path lies in, or "" when it lies elsewhere.
func HomeOf(path string) string {
	sessions := filepath.Dir(filepath.Dir(filepath.Dir(path)))
	if filepath.Base(sessions) != sessionsFolder {
		return ""
	}
	return filepath.Dir(sessions)
}

// formatOf returns the format that a log's file name states, and whether it is a log's name at all.
func formatOf(name string) (int, bool) {
	stem, ok := strings.CutSuffix(strings.TrimSuffix(name, ".zstd"), ".jsonl")
	if !ok || stem == "session" {
		return 0, ok
	}
	digits, ok := strings.CutPrefix(stem, "session.v")
	format, err := strconv.ParseUint(digits, 10, 31)
	if !ok || err != nil {
		return 0, false
	}
	return int(format), true
}

// folderName spells a session id as DSH does, which leaves it no way out of its parent folder.
func folderName(id string) string {
	const plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-"
	var name strings.Builder
	for _, unit := range utf16.Encode([]rune(id)) {
		if strings.ContainsRune(plain, rune(unit)) && id != "." && id != ".." {
			name.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&name, "~%04X", unit)
		}
	}
	return name.String()
}

// logsOf returns a session's logs, the highest format last. It looks in every project's folder, because
// their names are a lossy form of the working folder.
func logsOf(home, id string) ([]string, error) {
	if home == "" || id == "" {
		return nil, report.ErrLogGone
	}
	projects, err := os.ReadDir(Folder(home))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	missing := report.ErrLogGone
	for _, project := range projects {
		logs, err := logsIn(filepath.Join(Folder(home), project.Name(), folderName(id)))
		if errors.Is(err, fs.ErrPermission) {
			missing = err
		}
		if len(logs) > 0 {
			return logs, nil
		}
	}
	return nil, missing
}

// logsIn returns the logs in a session's folder, the highest format last.
func logsIn(folder string) (logs []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); isLog(path) {
			logs = append(logs, path)
		}
	}
	slices.SortFunc(logs, byAge)
	return logs, err
}

func isLog(path string) bool {
	if _, ok := formatOf(filepath.Base(path)); !ok {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
