// Package season keeps a club's scores across all the dailies: who has played today, what
// has happened since a player's last visit, and the week's league.
package season

import (
	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/verbs"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

type season struct {
	verbs.Services
	library   *ledger.Library
	club      *club.Club
	boasts    mud.Behavior[dayOfBoasts]
	visits    mud.Behavior[visit]
	champions *champions
}

// SetUp is the Setup of the module that services has for its Host.
func SetUp(services verbs.Services, library *ledger.Library, members *club.Club) {
	h := services.Host
	s := &season{Services: services, library: library, club: members}
	s.boasts, s.visits = mud.NewBehavior[dayOfBoasts](h, "boasts"), mud.NewBehavior[visit](h, "visit")
	s.champions = newChampions(s)
	for _, command := range []mud.Command{
		{Name: "today", Bare: true, Summary: "Who has played which daily, and the day's boasts", Run: s.todayCommand},
		{Name: "league", Args: "[last|DATE]", Summary: "The week's table, across all the dailies", Help: leagueHelp(), Run: s.leagueCommand},
		{Name: "strike", Args: "NAME GAME [DATE]", Summary: "Take a result out of every ranking", Admin: true, Exact: true, Run: s.strike},
		{Name: "forgive", Args: "DATE", Summary: "Let streaks live through a day that was missed", Admin: true, Exact: true, Run: s.forgive},
	} {
		command.Group = "The club"
		h.AddCommand(command)
	}
	mud.On(h, s.keepBoast)
	mud.On(h, s.welcome)
	mud.On(h, s.seeOut)
	mud.Guard(h, s.profile)
	mud.Guard(h, s.front)
}

func (s *season) calendar() calendar.Page { return calendar.At(s.Host.Now()) }

func (s *season) dailies() (games []*registry.Game) {
	for _, g := range s.Games.All() {
		if g.Info.Daily {
			games = append(games, g)
		}
	}
	return games
}

// front puts the news and the day on the home page.
func (s *season) front(e mud.Fronting) error {
	member := e.Player.Member()
	league, err := s.leagueNow()
	if err != nil {
		return err
	}
	return s.Host.View(func(tx *mud.Tx) error {
		circle, err := s.club.Circle(tx, e.Player)
		var doc text.Doc
		switch {
		case !member:
			doc = screen.Lines(nil, leadLine(tx, league, e.Player))
		case err != nil:
			return err
		default:
			doc = s.news(tx, e.Player, circle, league)
		}
		doc = append(doc, s.today(tx, e.Player, circle, atAGlance)...)
		if doc != nil || member {
			e.Add(doc, text.Span{Text: "League", Command: "league"})
		}
		return err
	})
}

func (s *season) changed() {
	s.log("announcing the cards", mud.Raise(s.Host, mud.CardsChanged{}, nil))
}

func (s *season) log(doing string, err error) {
	if err != nil {
		s.Host.Log().Error(doing, "error", err.Error())
	}
}

// names lists a few players in a sentence, and counts the rest.
func names(players []mud.Player) text.Line {
	const most = 4
	var few []string
	for _, player := range players[:min(len(players), most)] {
		few = append(few, player.Name)
	}
	line := screen.Names(few)
	if len(players) > most {
		line[len(line)-1] = text.Strf("%d others", len(players)-most+1)
	}
	return line
}
