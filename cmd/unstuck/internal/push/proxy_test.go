package push

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// newServiceBehindProxy returns a service that is trusted under any name, and a proxy that leads to it whatever host is
// asked for.
func newServiceBehindProxy(t *testing.T, answer http.HandlerFunc) (s *service, proxyURL string) {
	s = unstartedService(t, answer)
	s.StartTLS()
	usual := network.TLSClientConfig
	network.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "127.0.0.1"}
	network.TLSClientConfig.RootCAs.AddCert(s.Certificate())
	t.Cleanup(func() { network.TLSClientConfig = usual })

	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		server, err := net.Dial("tcp", s.host())
		if !assert.NoError(t, err) {
			return
		}
		defer server.Close()
		client, _, err := http.NewResponseController(w).Hijack()
		if !assert.NoError(t, err) {
			return
		}
		defer client.Close()
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(server, client) }()
		_, _ = io.Copy(client, server)
	}))
	t.Cleanup(proxy.Close)
	return s, proxy.URL
}

func through(proxy, pushURL string) string {
	if strings.Contains(pushURL, "?") {
		return pushURL + "&proxy=" + proxy
	}
	return pushURL + "?proxy=" + proxy
}

func TestTheProxyIsCutOutAndTheRestStaysAsTyped(t *testing.T) {
	for given, want := range map[string][2]string{
		"ntfy://host/a?proxy=http://p:7890":                  {"ntfy://host/a", "http://p:7890"},
		"ntfy://host/a?z=1,2&Proxy=p:7890&a=%7e":             {"ntfy://host/a?z=1,2&a=%7e", "http://p:7890"},
		"ntfy://host/a?proxy=socks5://ann:a%26b+@p:1080&z=1": {"ntfy://host/a?z=1", "socks5://ann:a&b+@p:1080"},
		"ntfy://host/a?proxy=http%3A%2F%2Fp%3A7890":          {"ntfy://host/a", "http://p:7890"},
	} {
		rest, proxy, err := cutProxy(given)
		require.NoError(t, err, given)
		assert.Equal(t, want, [2]string{rest, proxy.String()})
	}
	const webhooksOwn = "generic+https://host/a?proxy=1&noproxy=a:b"
	rest, proxy, err := cutProxy(webhooksOwn)
	require.NoError(t, err)
	assert.Nil(t, proxy)
	assert.Equal(t, webhooksOwn, rest)
}

func TestEveryServiceGoesByTheEnvironmentsProxy(t *testing.T) {
	_, proxy := newServiceBehindProxy(t, accept)
	// In place of http.ProxyFromEnvironment, which reads the variables once for the whole process.
	network.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy) }
	defer func() { network.Proxy = nil }()
	for name, url := range httpServices {
		assert.NoError(t, send(t.Context(), url, "hello"), name)
	}
}
