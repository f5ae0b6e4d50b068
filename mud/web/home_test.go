package web_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web"
	"github.com/parlor-mud/parlor/persist"
)

const poster = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9"><script>window.ran = true</script></svg>`

func TestHomePageIsBuiltFromTheCards(t *testing.T) {
	s := start(t, nil, withCards(
		mud.Card{
			ID: "jacks", Title: "Jacks & <Stones>", Blurb: "Pick them up.", Credit: "Traditional", Levels: 12,
			Poster: poster, Command: "jacks start",
			Ranking: func() (text.Doc, error) { return text.Doc{text.Line{text.Name.Str("Ada")}}, nil },
		},
		mud.Card{ID: "echecs", Title: "Échecs"},
		mud.Card{ID: "failing", Ranking: func() (text.Doc, error) { return nil, errors.New("no index") }},
		mud.Card{ID: "panicking", Ranking: func() (text.Doc, error) { panic("no luck") }},
	))
	home := s.get("/")
	wantAll(t, home.body, "Friday 15 January", "Jacks &amp; &lt;Stones&gt;", "Pick them up.", "Traditional", "12 levels",
		`src="poster/jacks"`, `href="./jacks"`, `data-player-name="Ada">Ada<`,
		"<span>É</span>", `href="./echecs"`, "This cannot be shown just now.",
		"telnet "+strings.Replace(s.MUD().Addr("listen").String(), ":", " ", 1))
	wantNone(t, home.body, "<svg", "style=", "<style", "onclick", `src="http`, `href="http`, "0 levels")
	wantAll(t, home.header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
	wantAll(t, s.Log(), "no index", "no luck")

	for _, link := range regexp.MustCompile(`(?:src|href)="((?:static|poster)[^"]+)"`).FindAllStringSubmatch(home.body, -1) {
		file := s.get("/" + link[1])
		if file.status != http.StatusOK || file.header.Get("Content-Type") == "" {
			t.Errorf("%s: status %d, type %q", link[1], file.status, file.header.Get("Content-Type"))
		}
		if again := s.get("/"+link[1], "If-None-Match", file.header.Get("ETag")); again.status != http.StatusNotModified {
			t.Errorf("%s again: status %d", link[1], again.status)
		}
	}
	for _, path := range []string{"/poster/echecs", "/poster/none", "/static/", "/static/..%2fhome.html", "/home.html", "/chess"} {
		if got := s.get(path).status; got != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, got)
		}
	}
}

func TestEachGameHasALinkOfItsOwn(t *testing.T) {
	s := start(t, nil, withCards(mud.Card{ID: "jacks", Title: "Jacks", Blurb: "Pick them up."}))
	for _, path := range []string{"/jacks", "/Jacks", "/jacks/"} {
		page := s.get(path)
		wantAll(t, page.body, "<title>Jacks · Parlor</title>", `content="Pick them up."`, `data-view="game"`)
		wantNone(t, fmt.Sprint(page.header), "Set-Cookie") // a link's preview makes no guest
		wantAll(t, page.body, `"og:title" content="Jacks · Parlor"`, `"og:image" content="http://`+s.addr+`/static/preview.png"`)
	}
}

func TestThePageCanGoOnAHomeScreen(t *testing.T) {
	s := start(t, settings{"browser.origins": "https://parlor.example"})
	wantAll(t, s.get("/", "Host", "parlor.example").body, `rel="manifest"`, `content="https://parlor.example/static/preview.png"`)
	var manifest struct{ Icons []struct{ Src, Sizes string } }
	check(t, json.Unmarshal([]byte(s.get("/static/parlor.webmanifest").body), &manifest))
	if len(manifest.Icons) == 0 {
		t.Error("the manifest has no icons")
	}
	for _, icon := range append(manifest.Icons, struct{ Src, Sizes string }{"preview.png", "1200x630"}) {
		picture, err := png.DecodeConfig(strings.NewReader(s.get("/static/" + icon.Src).body))
		if got := fmt.Sprint(picture.Width, "x", picture.Height); err != nil || got != icon.Sizes {
			t.Errorf("%s is %s: %v", icon.Src, got, err)
		}
	}
}

func TestCardsStayCurrentAndGoOnWithWhatIsUnderWay(t *testing.T) {
	var wins atomic.Int32
	s := start(t, nil, mud.Module{Name: "jacks", Setup: func(h *mud.Host) error {
		h.AddCard(mud.Card{
			ID: "jacks", Command: "body begun",
			Progress: func(mud.Thing) (text.Doc, error) {
				return text.Doc{text.Linef("%d won by day %d", wins.Load(), h.Now().Day())}, nil
			},
			Continue: func(mud.Thing) (string, error) { return strings.Repeat("body resumed", int(wins.Load())), nil },
		})
		h.AddCommand(mud.Command{Name: "win", Run: func(s *mud.Session, _ string) error {
			wins.Add(1)
			return mud.Raise(h, mud.CardsChanged{Card: "jacks", Player: s.Player().Thing}, nil)
		}})
		return nil
	}})
	cookie := s.cookie("guest", "")
	c := s.play(cookie)
	wantNone(t, s.get("/door/cards").body, "won by day")
	wantAll(t, s.get("/", "Cookie", cookie).body, "0 won by day 15")
	c.request("open", "", "jacks")
	c.expect("got begun.")

	c.send("win")
	c.expect(`"kind":"cards"`)
	wantAll(t, s.get("/door/cards", "Cookie", cookie).body, "1 won by day 15", "Continue")
	c.request("open", "", "jacks")
	c.expect("got resumed.")
}

func TestCardsAreAnnouncedWhenTheDayTurns(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()))
	c := s.signUp()
	wantNone(t, c.ask("type", "addr"), `"kind":"cards"`)
	s.SetTime(s.Now().AddDate(0, 0, 1))
	c.expect(`"kind":"cards"`)
}

func TestBadSettingsStopStartUp(t *testing.T) {
	db, err := persist.Open(filepath.Join(t.TempDir(), "parlor.db"))
	check(t, err)
	defer func() { check(t, db.Close()) }()
	for _, bad := range [][2]string{
		{"browser.origins", "parlor.example"}, {"browser.origins", "https://parlor.example/play"}, {"browser.origins", "https://*.example"},
		{"browser.proxies", "nginx"}, {"browser.telnet", "parlor.example"}, {"browser.ping", "0"}, {"browser.connections", "many"},
		{"browser.guests", "sometimes"}, {"browser.login_life", "a month"},
	} {
		_, err := mud.New(mud.Options{DB: db, Settings: settings{"web": "off", bad[0]: bad[1]}}, web.Module())
		wantAll(t, fmt.Sprint(err), bad[0], bad[1])
	}
}
