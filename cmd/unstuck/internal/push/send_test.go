package push

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/nicholas-fedor/shoutrrr/pkg/router"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/words"
)

// httpServices has a URL for each service that speaks HTTP. Their requests all end at a proxy on loopback.
var httpServices = map[string]string{
	"webhook":      "generic+https://push.example/" + secret,
	"JSON webhook": "generic+https://push.example/" + secret + "?template=json",
	"Bark":         "bark://:" + secret + "@push.example",
	"DingTalk":     "dingtalk+https://push.example/robot/send?access_token=" + secret,
	"Discord":      "discord://" + secret + "@123456789",
	"Feishu":       "lark://open.feishu.cn/" + secret,
	"Google Chat":  "googlechat://push.example/v1/spaces/a/messages?key=k&token=" + secret,
	"Gotify":       "gotify://push.example/A" + secret + "01234567",
	"IFTTT":        "ifttt://" + secret + "/?events=stuck",
	"Join":         "join://shoutrrr:" + secret + "@join/?devices=phone",
	"Matrix":       "matrix://:" + secret + "@push.example/?rooms=!room:push.example",
	"Mattermost":   "mattermost://push.example/" + secret,
	"Notifiarr":    "notifiarr://" + secret,
	"ntfy":         "ntfy://push.example/" + secret,
	"OpsGenie":     "opsgenie://push.example/" + secret,
	"PagerDuty":    "pagerduty:///" + strings.Repeat("a", 32),
	"Pushbullet":   "pushbullet://" + strings.Repeat("a", 34) + "/phone",
	"Pushover":     "pushover://shoutrrr:" + secret + "@ann",
	"PushPlus":     "pushplus+https://push.example/send?token=" + secret,
	"Rocket.Chat":  "rocketchat://push.example/a/" + secret,
	"ServerChan":   "serverchan+https://push.example/" + secret + ".send",
	"Signal":       "signal://push.example:443/+15550100/+15550101",
	"Slack":        "slack://hook:T00000000-B00000000-" + strings.Repeat("X", 24) + "@webhook",
	"Telegram":     "telegram://123:" + secret + "@telegram?chats=42",
	"WeCom":        "wecom://" + secret,
	"Zulip":        "zulip://bot%40push.example:" + secret + "@push.example/?stream=a",
}

// forEachService sends a message with each service, to one server that stands in for all.
func forEachService(t *testing.T, answer http.HandlerFunc, check func(t *testing.T, url string, sendErr error)) *service {
	s, proxy := newServiceBehindProxy(t, answer)
	for name, url := range httpServices {
		t.Run(name, func(t *testing.T) { check(t, url, send(t.Context(), through(proxy, url), "Unstuck: 你好")) })
	}
	return s
}

func TestEveryServiceThatSpeaksHTTPIsTried(t *testing.T) {
	tried := []string{"hangouts" /* googlechat */, "logger", "teams", mail}
	for _, url := range httpServices {
		to, err := parseTarget(url)
		require.NoError(t, err)
		tried = append(tried, to.service)
	}
	assert.Subset(t, tried, new(router.ServiceRouter).ListServices())
}

func TestAMessageArrivesThroughItsProxyAndNoConnectionIsKept(t *testing.T) {
	var arrived []string
	var mu sync.Mutex
	s := forEachService(t, func(w http.ResponseWriter, r *http.Request) {
		assert.True(t, r.Close, r.URL)
		assert.NotContains(t, r.URL.String(), "proxy")
		mu.Lock()
		defer mu.Unlock()
		arrived = append(arrived, r.URL.RawQuery)
		accept(w, r)
	}, func(t *testing.T, _ string, err error) { assert.NoError(t, err) })
	mu.Lock()
	defer mu.Unlock()
	all := strings.Join(append(arrived, s.received()...), "\n")
	assert.GreaterOrEqual(t, strings.Count(all, "你好")+strings.Count(all, "%E4%BD%A0%E5%A5%BD"), len(httpServices))
}

func TestEveryServiceTellsOfEveryFailureAlike(t *testing.T) {
	for want, answer := range map[error]http.HandlerFunc{
		statusError(http.StatusUnauthorized): refuse(http.StatusUnauthorized),
		statusError(http.StatusTooManyRequests): func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"code":42901,"error":"limit reached"}`, http.StatusTooManyRequests)
		},
		statusError(http.StatusBadGateway): refuse(http.StatusBadGateway),
		errRedirected:                      http.RedirectHandler("/signin", http.StatusFound).ServeHTTP,
		errHungUp:                          func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		codeError(300001):                  answer(`{"ok":false,"code":300001,"errcode":300001,"errmsg":"` + secret + `"}`),
	} {
		t.Run(want.Error(), func(t *testing.T) {
			s := forEachService(t, answer, func(t *testing.T, _ string, err error) { assert.Equal(t, want, err) })
			assert.Len(t, s.received(), len(httpServices), "none follows a redirect, or tries again by itself")
		})
	}
}

func TestNoServiceSucceedsWithoutAConnection(t *testing.T) {
	for name, url := range httpServices {
		assert.Equal(t, errNoConnection, send(t.Context(), url, "hello"), name) // see dialLoopback
	}
}

func TestASignInPageIsNoSuccessExceptFromAWebhook(t *testing.T) {
	forEachService(t, answer("<!DOCTYPE html><title>Sign in</title>"), func(t *testing.T, url string, err error) {
		if strings.HasPrefix(url, webhook) {
			assert.NoError(t, err)
		} else {
			assert.Equal(t, errStranger, err)
		}
	})
}

func TestTriesAtTheSameTimeKeepTheirOwnProxyAndVerdict(t *testing.T) {
	const tries = 8
	var allArrived, sending sync.WaitGroup
	allArrived.Add(tries)
	var proxies []string
	for i := range tries {
		_, proxy := newServiceBehindProxy(t, func(w http.ResponseWriter, r *http.Request) {
			allArrived.Done()
			allArrived.Wait()
			refuse(http.StatusInternalServerError+i)(w, r)
		})
		proxies = append(proxies, proxy)
	}
	for i, proxy := range proxies {
		sending.Go(func() {
			assert.Equal(t, statusError(http.StatusInternalServerError+i), send(t.Context(), through(proxy, httpServices["Telegram"]), "hello"))
		})
	}
	sending.Wait()
}

func TestAnEndlessReplyIsNotReadToItsEnd(t *testing.T) {
	endless := newService(t, func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<16))
		}
	})
	assert.NoError(t, send(t.Context(), endless.webhook(), "hello"))
}

func TestEachFailureHasItsCauseInBothLanguages(t *testing.T) {
	dead := newService(t, accept)
	untrusted := httptest.NewTLSServer(http.HandlerFunc(accept))
	defer untrusted.Close()
	cases := map[string]error{
		"pigeon://" + secret:                       errUnknownService,
		"teams://" + secret:                        errRetired,
		"dingtalk://" + secret:                     errIncomplete,
		"dingtalk+https://push.example/robot/send": errIncomplete,
		"pushplus+https://push.example/send":       errIncomplete,
		"smtp://127.0.0.1:1/?from=a@push.example&to=b@push.example&proxy=" + dead.URL:                            errMailProxy,
		through("ftp://"+dead.host(), httpServices["ntfy"]):                                                      errProxyAddress,
		through(dead.URL, httpServices["ntfy"]):                                                                  errProxy,
		through("socks5://"+dead.host(), httpServices["ntfy"]):                                                   errProxy,
		through(newService(t, refuse(http.StatusProxyAuthRequired)).URL, httpServices["ntfy"]):                   errProxy,
		"gotify://127.0.0.1:1/?no=such":                                                                          errIncomplete,
		dead.webhook() + "/timeout":                                                                              errNoConnection, // a word in the URL is no sign
		"generic+" + untrusted.URL:                                                                               errTLS,
		"generic+https://" + newService(t, accept).host():                                                        errTLS,
		newService(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }).webhook():        errHungUp,
		"bark://:key@" + newService(t, func(http.ResponseWriter, *http.Request) {}).host() + "/?scheme=http":     errRejected,
		"matrix://ann:" + secret + "@" + newService(t, refuse(http.StatusForbidden)).host() + "/?disabletls=yes": errSignIn,
	}
	dead.Close()
	for url, want := range cases {
		assert.Equal(t, want, send(t.Context(), url, "hello"), url)
	}
	assert.Equal(t, errNoHost, causeOf(errors.New(`Post "https://push.invalid/key": dial tcp: lookup push.invalid: no such host`)))

	for _, cause := range []error{
		errUnknownService, errIncomplete, errSignIn, errRedirected, errTimeout, errNoHost, errNoConnection, errHungUp, errTLS, errRejected,
		errRetired, errProxyAddress, errMailProxy, errMailRefused, errProxy, errStranger, codeError(1),
	} {
		assert.NotEqual(t, cause.Error(), words.Chinese.Explain(cause))
	}
}

func TestATryEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hung := newService(t, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		hang(w, r)
	})
	assert.Equal(t, errTimeout, send(ctx, hung.webhook(), "hello"))
}

func TestAnUnknownCertificateIsTrustedOnlyWhenTheURLSaysSo(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(accept))
	defer server.Close()
	host := server.Listener.Addr().String()
	for url, option := range map[string]string{
		"ntfy://" + host + "/topic":                     "?disabletlsverification=yes",
		"gotify://" + host + "/A" + secret + "01234567": "?insecureskipverify=yes",
	} {
		assert.NoError(t, send(t.Context(), url+option, "hello"))
		assert.Equal(t, errTLS, send(t.Context(), url, "hello"))
	}
}

func TestCheckingAURLMakesNoRequest(t *testing.T) {
	s := newService(t, accept)
	require.NoError(t, Check("matrix://ann:"+secret+"@"+s.host()+"/?disabletls=yes"))
	for name, url := range httpServices {
		require.NoError(t, Check(through(s.URL, url)), name)
	}
	assert.Empty(t, s.received())
}
