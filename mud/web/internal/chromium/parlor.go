package chromium

// Enter types a line and sends it.
func (t *Tab) Enter(line string) {
	t.Type(line)
	t.Press("Enter")
}

// Settle waits until Parlor's page is connected, and has had every answer.
func (t *Tab) Settle() {
	t.Await(`document.body.dataset.link === "open" && !document.body.hasAttribute("data-busy") && !document.querySelector(".waiting")`)
}

// Submit fills in the open form of Parlor's page, "login" or "signup", and sends it.
func (t *Tab) Submit(form, name, password string) {
	for _, field := range [][2]string{{"-name", name}, {"-password", password}} {
		t.Click("#" + form + field[0])
		t.Eval("document.activeElement.select()")
		t.Type(field[1])
	}
	t.Click("#" + form + " .primary")
}

// SignUp makes an account on Parlor's page, and waits in the room.
func (t *Tab) SignUp(name, password string) {
	t.Click("#account")
	t.Click(`#login [data-ask="signup"]`)
	t.Leave(func() { t.Submit("signup", name, password) })
	t.Click("#to-room")
	t.Settle()
}

// Do types a command on Parlor's page, and returns what the reply adds to the log.
func (t *Tab) Do(command string) string {
	return t.Reply(func() {
		t.Eval(`(sheet.close(), line.select(), line.focus())`)
		t.Enter("/" + command)
	})
}

// Reply runs action, which must make Parlor's page send something, and returns
// what the reply adds to the log.
func (t *Tab) Reply(action func()) string {
	t.Settle()
	t.Eval(`(window.earlier = new Set(log.children), window.sent = false,
		new MutationObserver((_, self) => (window.sent = true, self.disconnect()))
			.observe(document.body, {attributeFilter: ["data-busy"]}))`)
	action()
	t.Await("window.sent")
	t.Settle()
	t.Eval(`document.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"}))`) // as one who will not wait for the board to rest
	return t.Eval(`[...log.querySelectorAll(".message")].filter(e => !earlier.has(e))
		.flatMap(e => [...e.children]).map(e => e.textContent).join("\n")`)
}
