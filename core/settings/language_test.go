package settings

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/words"
)

func TestTheSettingOutranksTheBrowsersLanguage(t *testing.T) {
	assert.Equal(t, words.Chinese, Settings{Language: "zh-CN"}.ShownLanguage("en"))
	assert.Equal(t, words.English, Settings{Language: "en"}.ShownLanguage("zh-CN"))
	assert.Equal(t, words.Chinese, Settings{Language: "system"}.ShownLanguage("fr, zh-TW;q=0.8, en;q=0.5"))
	assert.Equal(t, words.English, Settings{Language: "system"}.ShownLanguage("en-GB, zh;q=0.8"))
}
