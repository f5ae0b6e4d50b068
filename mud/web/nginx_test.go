package web_test

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
)

// A proxy is a real nginx, set up as the manual shows, in front of some servers.
type proxy struct {
	t      *testing.T
	folder string
	// ports are bound here and handed to nginx, which cannot choose a free one.
	ports []*net.TCPListener
	// locations has the blocks of each port's server.
	locations []string
}

// fromManual returns the first group of a pattern in the manual.
func fromManual(t *testing.T, pattern string) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/web.md")
	check(t, err)
	return firstMatch(t, pattern, string(manual))
}

func newProxy(t *testing.T, ports int) *proxy {
	p := &proxy{t: t, folder: t.TempDir(), locations: make([]string, ports)}
	for range ports {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		check(t, err)
		t.Cleanup(func() { _ = listener.Close() })
		p.ports = append(p.ports, listener)
	}
	return p
}

func (p *proxy) origin(port int) string {
	return fmt.Sprint("https://parlor.example:", p.ports[port].Addr().(*net.TCPAddr).Port)
}

// A proxied is a server, and its address in a browser.
type proxied struct {
	site
	url string
}

// serve starts a server for a path on one of the ports.
func (p *proxy) serve(port int, path string) proxied {
	config := settings{"trusted": "", "browser.origins": p.origin(port), "browser.proxies": fromManual(p.t, `proxies = \["(.+)"\]`)}
	s := start(p.t, config, minigames.Module(whatevle.New()))
	p.locations[port] += strings.NewReplacer("location / ", "location "+path+" ", "127.0.0.1:4080", s.addr).Replace(p.location())
	return proxied{s, p.origin(port) + path}
}

func (p *proxy) location() string { return fromManual(p.t, `(?s)( +location / \{.+?\}\n)`) }

// browse starts nginx and a browser. The path /other shows the cookies that it is sent.
func (p *proxy) browse() browser {
	const other = `location /other { default_type text/html; return 200 '<link rel="icon" href="data:,">cookies: $http_cookie'; }`
	config := "daemon off; pid nginx.pid; events {}\nhttp {\naccess_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path " + kind + ";\n"
	}
	for i, port := range p.ports {
		config += strings.NewReplacer(
			"listen 443", "listen "+port.Addr().String(), "/etc/ssl", p.folder, p.location(), p.locations[i]+other,
		).Replace(fromManual(p.t, "(?s)```nginx\n(.+?)```"))
	}
	p.write("nginx.conf", []byte(config+"}\n"))
	p.writeCertificate()
	p.run()
	b := openBrowser(p.t, chromedp.IgnoreCertErrors, chromedp.Flag("host-resolver-rules", "MAP parlor.example 127.0.0.1, MAP * ~NOTFOUND"))
	b.Screen(1280, 800, "light")
	return b
}

func (p *proxy) write(name string, content []byte) {
	check(p.t, os.WriteFile(filepath.Join(p.folder, name), content, 0o600))
}

// writeCertificate borrows the one that httptest has.
func (p *proxy) writeCertificate() {
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	defer lender.Close()
	pair := lender.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	check(p.t, err)
	p.write("parlor.crt", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}))
	p.write("parlor.key", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

func (p *proxy) run() {
	const program = "/usr/sbin/nginx" // which is not on an ordinary user's PATH
	if _, err := os.Stat(program); err != nil && os.Getenv("CI") == "" {
		p.t.Skip(err)
	}
	nginx := exec.CommandContext(p.t.Context(), program, "-p", p.folder, "-c", "nginx.conf", "-e", "stderr")
	nginx.Cancel = func() error { return nginx.Process.Signal(os.Interrupt) } // which ends its worker too
	nginx.Stderr = p.t.Output()
	inherited := "NGINX="
	for i, port := range p.ports {
		file, err := port.File()
		check(p.t, err)
		defer func() { _ = file.Close() }()
		nginx.ExtraFiles = append(nginx.ExtraFiles, file)
		inherited += fmt.Sprint(3+i, ";")
	}
	nginx.Env = []string{inherited}
	check(p.t, nginx.Start())
	p.t.Cleanup(func() { _ = nginx.Wait() })
}

func (b browser) cookiesSentElsewhere(origin string) string {
	b.Visit(origin + "/other")
	return b.Eval("document.body.textContent")
}

func TestServersBehindOneNginxKeepTheirOwnGuestsAndDrafts(t *testing.T) {
	p := newProxy(t, 2)
	servers := map[string]proxied{"crane": p.serve(0, "/one/"), "moist": p.serve(0, "/two/"), "pluck": p.serve(1, "/one/")}
	b := p.browse()
	for word, s := range servers {
		b.Visit(s.url + "whatevle")
		b.Do("whatevle guess " + word)
		b.Type("say " + word)
	}
	wantKept := func() {
		for word, s := range servers {
			b.Visit(s.url + "whatevle")
			b.Settle()
			b.want("document.body.dataset.name + ': ' + line.value", "Guest1: say "+word)
			b.awaitText("#board .tiles", strings.ToUpper(word))
		}
	}
	wantKept()
	wantNone(t, b.cookiesSentElsewhere(p.origin(0)), "Guest")

	// Taking a name and logging out at one leave the others alone.
	b.Visit(servers["crane"].url)
	b.Click("#account")
	b.Leave(func() { b.Submit("signup", "ada", "a good password") })
	b.Click("#to-room")
	b.Settle()
	b.Leave(func() {
		b.Eval("(line.select(), line.focus())")
		b.Enter("quit")
	})
	b.awaitText("#farewell", "Goodbye, Ada")
	delete(servers, "crane")
	wantKept()
}

// Earlier releases named the cookie "parlor", for every path, and kept drafts under plain keys.
func TestAPlainCookieAndDraftAreTakenOverByTheirOwnSite(t *testing.T) {
	p := newProxy(t, 1)
	own, neighbour := p.serve(0, "/one/"), p.serve(0, "/two/")
	b := p.browse()
	_, token, _ := strings.Cut(own.cookie("signup", credentials("ada")), "=")
	b.Visit(p.origin(0) + "/other")
	b.Eval(`document.cookie = "parlor=` + token + `; Path=/; Secure; SameSite=Lax"`)

	b.Visit(neighbour.url + "whatevle")
	b.Settle()
	wantAll(t, b.cookiesSentElsewhere(p.origin(0)), token)

	b.Eval(`Object.assign(localStorage, {owner: "player/1", line: "say half"})`)
	for range 2 {
		b.Visit(own.url + "#room")
		b.Settle()
		b.want("document.body.dataset.name + ': ' + line.value", "Ada: say half")
		wantNone(t, b.cookiesSentElsewhere(p.origin(0)), token)
	}
	b.want("localStorage.line", "undefined")
}

func TestAServerAtTheRootAndOneBelowItKeepTheirOwnLogins(t *testing.T) {
	p := newProxy(t, 1)
	servers := map[string]proxied{"Ada": p.serve(0, "/"), "Bob": p.serve(0, "/below/")}
	b := p.browse()
	for name, s := range servers {
		b.Visit(s.url)
		b.SignUp(name, "a good password")
	}
	for name, s := range servers {
		b.Visit(s.url)
		b.Settle()
		b.want("document.body.dataset.name", name)
	}
}
