package settings

import (
	"slices"
	"sync"

	"github.com/jeandeaual/go-locale"
	bcp47 "golang.org/x/text/language"

	"unstuck/core/words"
)

var systemLanguages = sync.OnceValue(func() []string {
	names, _ := locale.GetLocales() // none means English
	return names
})

// ShownLanguage returns the language to speak. With "system" that is the first one it knows among preferred
// (Accept-Language values), and then among the system's own.
func (s Settings) ShownLanguage(preferred ...string) words.Language {
	wanted := []string{s.Language}
	if s.Language == "system" {
		wanted = slices.Concat(preferred, systemLanguages())
	}
	for _, list := range wanted {
		tags, _, _ := bcp47.ParseAcceptLanguage(list)
		for _, tag := range tags {
			switch base, _ := tag.Base(); base.String() {
			case "en":
				return words.English
			case "zh":
				return words.Chinese
			}
		}
	}
	return words.English
}
