package settings

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPushURLsAreReadBackWhole(t *testing.T) {
	want := []string{"ntfy://host/topic?tags=a,b#c", "telegram://12:ab@telegram?chats=@x,-1", "generic+https://host/{a}?t=[1]"}
	path := tempPath(t)
	require.NoError(t, Open(path).Set(map[string]string{"push.urls": strings.Join(want, " ")}))
	s := Open(path).Current()
	assert.Equal(t, want, s.PushURLs)
	shown, err := s.Shown("Push.URLs")
	require.NoError(t, err)
	assert.Equal(t, "ntfy://…,telegram://…,generic+https://…", shown)
}

func TestABareURLBetweenBracketsIsToldToTakeQuotes(t *testing.T) {
	for text, want := range map[string]string{
		"push:\n  urls: [ntfy://host/a?priority=high]\nport: 1\n":                          "line 2: a URL between [ and ] needs quotes",
		"push.urls: [\"bark://:a@host\", generic+https://host/a?b=c&d=e] # mine\n":         "line 1: a URL between [ and ] needs quotes",
		"push:\n  urls: [\n    ntfy://host/a,\n    telegram://1:a@telegram?chats=1\n  ]\n": "line 4: a URL between [ and ] needs quotes",
		"push:\n  urls: [generic+https://host/{a}]\n":                                      "line 2: a URL between [ and ] needs quotes",
		"push:\n  urls: [generic+http://[::1]/a]\n":                                        "line 2: a URL between [ and ] needs quotes",
		"push:\n  urls: [\"ntfy://host/a?b=c\"\n":                                          "the list must end in ]",
		"push:\n  urls: [ntfy://host/a\n":                                                  "the list must end in ]",
		"port: \"1\"\n  ntfy://host/a?b=c\n":                                               "not valid YAML",
	} {
		_, err := parseSettings([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestNoErrorHoldsAPushURL(t *testing.T) {
	check := func(err error, input string) {
		t.Helper()
		require.Error(t, err, input)
		assert.NotContains(t, fmt.Sprintf("%v %#v", err, err), "SECRET", input)
	}
	for _, c := range [][2]string{
		{"push.urls", "SECRET"},
		{"push.urls", "https://host/SECRET"},
		{"push.urls", "ntfy://host/SECRET%zz"},
		{"push.urls", "ntfy://SECRET" + strings.Repeat("x", maxURLLength)},
		{"push.urls", "ntfy://host/a,https://host/SECRET"},
		{"push.url", "ntfy://host/SECRET"},
		{"mode", "ntfy：／／host/SECRET"},
		{"ntfy://host/SECRET", ""},
	} {
		_, err := Default().With(c[0], c[1])
		check(err, c[1])
	}
	for _, text := range []string{
		"push: ntfy://host/SECRET\n",
		"push:\n  ntfy://host/SECRET: x\n",
		"push:\n  urls: [host/SECRET]\n",
		"push:\n  urls: [ntfy://host/SECRET\n",
		"push:\n  urls: [ntfy://host/SECRET?a=SECRET]\n",
		"port: 1\n  ntfy://host/SECRET\n",
		"version: ntfy://host/SECRET\n",
		"push.urls: ntfy://SECRET\npush.urls: bark://SECRET\n",
	} {
		_, err := parseSettings([]byte(text))
		check(err, text)
	}
}
