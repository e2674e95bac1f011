package bridge

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/core/fleet"
)

func TestThePagesLinksAreWebAddressesWithoutSecrets(t *testing.T) {
	for addresses, want := range map[string]fleet.Links{
		"http://127.0.0.1:3080":                          {Local: "http://127.0.0.1:3080/"},
		"http://[::1]:3080":                              {Local: "http://[::1]:3080/"},
		"http://0.0.0.0:3080":                            {Local: "http://0.0.0.0:3080/"},
		"http://[::ffff:7f00:1]:3080":                    {Local: "http://[::ffff:7f00:1]:3080/"},
		"http://dsh.LocalHost./":                         {Local: "http://dsh.LocalHost./"},
		"https://[2001:db8::7]:3080":                     {Local: "https://[2001:db8::7]:3080/", Phone: "https://[2001:db8::7]:3080/"},
		"https://dsh.example/a%2Fb/ http://127.0.0.1:80": {Local: "https://dsh.example/a%2Fb/", Phone: "https://dsh.example/a%2Fb/"},
		"http://localhost:9000/ http://192.0.2.7:3080":   {Local: "http://localhost:9000/", Phone: "http://192.0.2.7:3080/"},
		"https://me:secret@dsh.example/?token=t#x":       {Local: "https://dsh.example/", Phone: "https://dsh.example/"},

		"javascript:alert(1) file:///tmp/a //dsh.example http:dsh.example http://:80 --help": {},
		"http://dsh.example/" + strings.Repeat("a", 600):                                     {},
	} {
		assert.Equal(t, want, pageLinks(strings.Fields(addresses)), addresses)
	}
}
