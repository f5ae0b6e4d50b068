package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"path"
	"strconv"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/textfile"
	"github.com/parlor-mud/parlor/mud/text"
)

//go:embed *.html static
var files embed.FS

var homeTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(files, "*.html"))
})

type homePage struct {
	Title string
	Date  string
	Front template.HTML
	// Closed says that the house is for members, and Outside that this visitor is not one.
	Closed, Outside bool
	// Form is the id of one to open with Code in it, and Reminder what to do about a forgotten password.
	Form, Code, Reminder string
	Telnet               string // "HOST PORT", or ""
	Cards                homeCards
	Waits                []wait
	// Site is the home page's whole URL, for the picture that chat apps show with a link.
	Site   string
	Game   mud.Card // whose link this is, if anyone's, or a stand-in for a module's link
	Player *identity
	// Scripts are named in the page, so that a slow link fetches them all at once.
	Scripts []string

	Guests      bool
	LoginLife   string
	PingMillis  int64
	LongestBody int
	LongestFile int64
}

// home serves the one page: at "/", at each game's own link, and at any that a module knows.
func (d *door) home(w http.ResponseWriter, r *http.Request) {
	server, word := d.host.Server(), r.PathValue("word")
	form, code := d.formAt(word)
	if form != "" {
		word = ""
	}
	game, found := d.cardAt(word)
	if word != "" && !found {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusNotFound)
		d.render(w, "missing", homePage{Title: server.Title()})
		return
	}
	player := d.playerOf(r)
	page := d.freshParts(player)
	page.Title, page.Date, page.Site = server.Title(), d.host.Now().Format("Monday 2 January"), d.siteAsked(r)
	page.Telnet = telnetAddress(d.host.Setting("browser.telnet"), server.Addr("listen"), hostname(r.Host))
	page.Game, page.Player, page.Guests = game, identify(player), d.guests
	page.Form, page.Code, page.Reminder = form, code, server.Reminder()
	page.Scripts, _ = fs.Glob(files, "static/*.js") // the pattern is well formed
	page.LoginLife, page.PingMillis = wordDuration(d.logins.life), d.ping.Milliseconds()
	page.LongestBody, page.LongestFile = d.longestBody, textfile.Enough(d.longestBody)
	d.render(w, "home.html", page)
}

// manifest names the site for a phone's home screen.
func (d *door) manifest(w http.ResponseWriter, r *http.Request) {
	content, _ := files.ReadFile("static/parlor.webmanifest") // it is embedded
	title, _ := json.Marshal(d.host.Server().Title())         // a string cannot fail
	serveFile(w, r, ".webmanifest", bytes.ReplaceAll(content, []byte(`"Parlor"`), title))
}

// wordDuration words a length of time, rounded down.
func wordDuration(length time.Duration) string {
	switch hours := int(length.Hours()); {
	case hours >= 48:
		return text.Count(hours/24, "day")
	case hours > 0:
		return text.Count(hours, "hour")
	}
	return text.Count(int(length.Minutes()), "minute")
}

// playerOf returns who is logged in, or the zero Player.
func (d *door) playerOf(r *http.Request) mud.Player {
	v, err := d.visitorOf(r)
	if err != nil {
		d.host.Log().Error("a login cannot be read", "error", err.Error())
	}
	return v.player
}

// render sends HTML that is one visitor's, so no cache may keep it.
func (d *door) render(w http.ResponseWriter, name string, page any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if err := homeTemplate().ExecuteTemplate(w, name, page); err != nil {
		d.host.Log().Debug("a page was not delivered", "error", err.Error())
	}
}

// poster serves a card's picture. No script runs in an <img>, and the policy
// sees to someone who opens the picture by itself.
func (d *door) poster(w http.ResponseWriter, r *http.Request) {
	card, _ := d.card(r.PathValue("id"))
	if card.Poster == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
	serveFile(w, r, ".svg", []byte(card.Poster))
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
		".png": "image/png", ".webmanifest": "application/manifest+json",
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
