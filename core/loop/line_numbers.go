package loop

import (
	"strconv"
	"strings"
)

// withoutContext reduces each listing of numbered source lines to those that it points at. Numbered lines with no
// pointer among them may be the program's own output, and stay.
func withoutContext(text string) string {
	var kept, listing, pointed strings.Builder
	endListing := func() {
		if pointed.Len() > 0 {
			kept.WriteString(pointed.String())
		} else {
			kept.WriteString(listing.String())
		}
		listing.Reset()
		pointed.Reset()
	}
	for line := range strings.Lines(text) {
		row := strings.TrimLeft(line, " \t")
		numbered := strings.TrimLeft(row, "->!*→❯ ")
		digits := skipDigits(numbered, 0)
		source := strings.TrimLeft(numbered[digits:], " ")
		switch {
		case digits == 0 || !hasAnyPrefix(source, "|", "│", ": ", ":\n", ":\r"):
			endListing()
			kept.WriteString(line)
		case len(numbered) < len(row):
			pointed.WriteString(source)
		case source[0] == ':':
			listing.WriteString(line)
		default: // a compiler's margin
			listing.WriteString(source)
		}
	}
	endListing()
	return kept.String()
}

// withoutLineNumbers takes the line numbers out of a text, and returns their mean too.
func withoutLineNumbers(text string) (rest string, mean int) {
	var kept strings.Builder
	var from, sum, count int
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		end := skipDigits(text, i)
		if end-i <= 6 && isLineNumber(text[:i], text[end:]) {
			number, _ := strconv.Atoi(text[i:end])
			kept.WriteString(text[from:i])
			from, sum, count = end, sum+number, count+1
		}
		i = end
	}
	kept.WriteString(text[from:])
	return kept.String(), sum / max(count, 1)
}

// isLineNumber knows "line 12", "第 12 行", "a.go:12", "a.ts(12,3)" and "A.java:[12,3]" by what is around the number.
func isLineNumber(before, after string) bool {
	before = before[max(len(before)-16, 0):]
	label := strings.TrimRight(before, " :")
	if word := label[startOfLetters(label):]; strings.EqualFold(word, "line") {
		return true
	}
	if strings.HasSuffix(label, "第") {
		return hasAnyPrefix(after, "行", " 行")
	}
	file := strings.TrimRight(before, ":([")
	if file == before || strings.HasSuffix(before, "[") && !strings.HasSuffix(before, ":[") ||
		strings.HasSuffix(before, "(") && !strings.HasPrefix(after, ",") {
		return false
	}
	extension := startOfLetters(file)
	return extension < len(file) && len(file)-extension <= 5 && strings.HasSuffix(file[:extension], ".")
}

// startOfLetters returns where the letters begin that a text ends with.
func startOfLetters(text string) int {
	i := len(text)
	for i > 0 && isLetter(text[i-1]) {
		i--
	}
	return i
}
