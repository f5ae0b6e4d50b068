package web_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/minimystery"
)

// confirm taps a button that asks first, and agrees.
func (b browser) confirm(selector, cost string) {
	b.t.Helper()
	b.Click(selector)
	b.awaitText("#cost", cost)
	b.click("#yes")
}

// wantClearNews checks that Read all is beside the news, and that no block is sliced at its top.
func (b browser) wantClearNews() {
	b.t.Helper()
	const blocks = `[...news.querySelectorAll(":is(#report, #status, #notes) > :not(.gap)")]`
	b.want(blocks+`.filter(e => more.checkVisibility() && e.getBoundingClientRect().right > more.getBoundingClientRect().left)
			.map(e => e.textContent)`, "")
	b.want(blocks+`.filter(e => {
		const {top, bottom} = e.getBoundingClientRect(), edge = news.getBoundingClientRect().top
		return top < edge - 1 && bottom > edge + 1
	}).map(e => e.textContent)`, "")
}

func TestBrowserSaysWhatAButtonCostsAndShowsTheEndingWhole(t *testing.T) {
	b := phone(t, start(t, nil, minimystery.Module(), minigames.Module(flow.New())).addr+"/mystery")
	b.Do("mystery scan 3-5")
	b.awaitText("#more", "Read all")
	b.wantClearNews()
	hint := "#buttons " + command("mystery hint")
	b.click(hint)
	b.confirm(hint, "assisted")
	b.confirm("#buttons "+command("mystery giveup"), "counts as lost")
	b.wantClearNews()
	b.want(`news.querySelector(".picture").getBoundingClientRect().top >= news.getBoundingClientRect().top - 1`, "true")

	b.Do("flow start")
	b.Do("flow close SA")
	b.confirm("#controls .primary", ".")
	b.awaitText("#status", "Result: ")
	b.wantClearNews()
	b.Click("#to-room")
	b.want("account.scrollWidth <= account.clientWidth", "true")
}

func TestBrowserKeepsAPartyTableInSight(t *testing.T) {
	b := phone(t, start(t, nil, minigames.Module(liars.New()), minigames.Module(werewolf.New())).addr+"/werewolf")
	b.Do("werewolf bot 11")
	b.wantWholeBoard()
	b.Do("stand")

	b.Do("sit liars")
	b.Do("liars bot 2")
	b.Do("liars start")
	b.Click(`[data-tab="Bid"]`)
	b.click(".offers > :first-child")
	b.want(`controls.querySelectorAll("[aria-expanded=true]").length + toast.childElementCount`, "0")

	said := b.Eval(`[...log.querySelectorAll(".message")].at(-1).lastElementChild.textContent`)
	table := b.Eval("location.pathname")
	b.reload()
	b.awaitText("#log .message", said)

	b.Click("#to-home")
	b.awaitText("#game-liars", "Continue")
	b.click("#game-werewolf .poster")
	b.awaitText("#answer", "already at")
	b.want("toast.textContent", "")
	b.want("location.pathname", table)
}
