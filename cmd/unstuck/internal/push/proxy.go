package push

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// cutProxy takes "proxy=ADDRESS" out of a push URL's query, and leaves the rest as it was typed. The proxy is kept
// there because an app that is launched at login has none of a shell's variables.
func cutProxy(pushURL string) (rest string, proxy *url.URL, err error) {
	base, query, _ := strings.Cut(pushURL, "?")
	pairs := strings.Split(query, "&")
	// With no colon it is no address, but may be a webhook's own parameter.
	i := slices.IndexFunc(pairs, func(pair string) bool {
		pair = strings.ToLower(pair)
		return strings.HasPrefix(pair, "proxy=") && (strings.Contains(pair, ":") || strings.Contains(pair, "%3a"))
	})
	if i < 0 {
		return pushURL, nil, nil
	}
	if proxy, err = parseProxy(pairs[i][len("proxy="):]); err != nil {
		return "", nil, err
	}
	if pairs = slices.Delete(pairs, i, i+1); len(pairs) > 0 {
		base += "?" + strings.Join(pairs, "&")
	}
	return base, proxy, nil
}

// parseProxy takes an address as HTTPS_PROXY would hold it, or escaped as a whole.
func parseProxy(address string) (*url.URL, error) {
	if !strings.Contains(address, ":") {
		address, _ = url.QueryUnescape(address) // empty if that fails
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	proxy, err := url.Parse(address)
	if err != nil || proxy.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
		return nil, errProxyAddress
	}
	return proxy, nil
}

// useProxy leaves the transport to HTTPS_PROXY and its like when proxy is nil.
func useProxy(transport *http.Transport, proxy *url.URL) {
	if proxy != nil {
		transport.Proxy = http.ProxyURL(proxy)
	}
	transport.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
		if response.StatusCode != http.StatusOK {
			return errProxy
		}
		return nil
	}
}
