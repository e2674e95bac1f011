package bridge

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"

	"unstuck/core/fleet"
)

// pageLinks picks from the addresses of DSH Web's page, of which the first is where DSH has signed the browser in.
func pageLinks(addresses []string) (page fleet.Links) {
	for _, address := range addresses {
		root, ok := pageRoot(address)
		if !ok {
			continue
		}
		page.Local = cmp.Or(page.Local, root.String())
		if !isThisMachine(root.Hostname()) {
			page.Phone = cmp.Or(page.Phone, root.String())
		}
	}
	return page
}

// pageRoot takes only a web address, since any program of the user's can write to the socket and the app hands this to
// the system to open. It leaves out every part that could hold a secret.
func pageRoot(address string) (root *url.URL, ok bool) {
	const longest = 512
	u, err := url.Parse(address)
	if err != nil || len(address) > longest || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, false
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: cmp.Or(u.Path, "/"), RawPath: u.RawPath}, true
}

// isThisMachine reports whether a name means, to each machine, that machine itself.
func isThisMachine(name string) bool {
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.Unmap().IsLoopback() || ip.Unmap().IsUnspecified()
	}
	return strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(name, ".")), ".localhost")
}
