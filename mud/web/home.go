package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

//go:embed home.html static
var files embed.FS

var homeTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(files, "home.html"))
})

type homePage struct {
	Date        string
	Telnet      string // "HOST PORT", or ""
	Cards       []homeCard
	PingMillis  int64
	LongestBody int
}

type homeCard struct {
	ID, Title, Blurb, Credit, Command string

	Poster  string // a relative URL, or ""
	Initial string // stands in for the poster
	Levels  string
	Ranking template.HTML
}

func (d *door) home(w http.ResponseWriter, r *http.Request) {
	page := homePage{
		Date:       d.host.Now().Format("Monday 2 January"),
		Telnet:     telnetAddress(d.host.Setting("browser.telnet"), d.host.Addr("listen"), hostname(r.Host)),
		PingMillis: d.ping.Milliseconds(), LongestBody: d.longestBody,
	}
	for _, card := range d.host.Cards() {
		shown := homeCard{
			ID: card.ID, Title: cmp.Or(text.Clean(card.Title), card.ID), Blurb: text.Clean(card.Blurb),
			Credit: text.Clean(card.Credit), Command: text.Clean(cmp.Or(card.Command, card.ID)),
		}
		shown.Initial = fmt.Sprintf("%.1s", shown.Title)
		if card.Poster != "" {
			shown.Poster = "poster/" + url.PathEscape(card.ID)
		}
		if card.Levels > 0 {
			shown.Levels = text.Count(card.Levels, "level")
		}
		if card.Ranking != nil {
			shown.Ranking = template.HTML(markup.Draw(d.cardPart(card, card.Ranking), browser()))
		}
		page.Cards = append(page.Cards, shown)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if err := homeTemplate().Execute(w, page); err != nil {
		d.host.Log().Debug("the home page was not delivered", "error", err.Error())
	}
}

// poster serves a card's picture. No script runs in an <img>, and the policy
// sees to someone who opens the picture by itself.
func (d *door) poster(w http.ResponseWriter, r *http.Request) {
	for _, card := range d.host.Cards() {
		if card.ID == r.PathValue("id") && card.Poster != "" {
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
			serveFile(w, r, ".svg", []byte(card.Poster))
			return
		}
	}
	http.NotFound(w, r)
}

func static(w http.ResponseWriter, r *http.Request) {
	content, err := files.ReadFile("static/" + r.PathValue("name"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	serveFile(w, r, path.Ext(r.PathValue("name")), content)
}

// serveFile names the types itself, since a machine's own table may be wrong.
func serveFile(w http.ResponseWriter, r *http.Request, extension string, content []byte) {
	w.Header().Set("Content-Type", map[string]string{
		".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
	}[extension])
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	r.Header.Del("Range") // the files are small, and many ranges would make a large reply
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func checkTelnetSetting(setting string) error {
	if setting == "" || setting == "off" {
		return nil
	}
	host, port, _ := net.SplitHostPort(setting)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" {
		return fmt.Errorf("browser.telnet is %q, but must be off or an address such as parlor.example:4000", setting)
	}
	return nil
}

// telnetAddress returns the arguments for telnet that suit a visitor who
// reached this page by the name site, or "" if the visitor cannot connect.
func telnetAddress(setting string, bound net.Addr, site string) string {
	if setting != "" {
		if host, port, err := net.SplitHostPort(setting); err == nil {
			return host + " " + port
		}
		return ""
	}
	tcp, ok := bound.(*net.TCPAddr)
	if !ok {
		return ""
	}
	siteAddr, _ := netip.ParseAddr(site)
	switch {
	case tcp.IP.IsUnspecified():
		return fmt.Sprint(site, " ", tcp.Port)
	case tcp.IP.IsLoopback() && site != "localhost" && !siteAddr.IsLoopback():
		return ""
	}
	return fmt.Sprint(tcp.IP.String(), " ", tcp.Port)
}
