// How the pages look. Each function that the HTML names takes a body last, wanted or not.
// No name here may be one that typst has for formulas, such as accent or mono: ours would win.

#let ink = rgb("#0B4F7C")
#let muted = luma(95)
#let faint = luma(190)
#let text-fonts = ("Libertinus Serif", "New Computer Modern Math", "STIXGeneral", "DejaVu Sans")
#let code-fonts = ("DejaVu Sans Mono", "DejaVu Sans", "STIXGeneral")
#let is-handout = state("handout", false)

// Shrink what cannot be broken until it is no wider than `room`.
#let fit(body, room) = {
  let width = measure(body).width
  if width <= room { body } else { scale(room / width * 100%, reflow: true, box(width: width, body)) }
}

// A block that stays on one page, unless that would leave too large a gap.
#let together(body, most: 9cm, sticky: false, ..style) = context {
  let tall = measure(body, width: 15cm).height > most
  block(width: 100%, breakable: tall, sticky: sticky and not tall, ..style, body)
}

#let running-head(title) = context {
  let page = here().page()
  let chapters = query(heading.where(level: 1)).filter(it => it.location().page() <= page)
  if chapters != () and chapters.last().location().page() < page {
    let chapter = chapters.last()
    set text(9pt, muted)
    if chapter.numbering != none [#(chapter.numbering)(). ]
    chapter.body
    h(1fr)
    emph(title)
  }
}

#let book(title, author, head, handout, body) = {
  set document(title: title, author: if author == "" { () } else { author })
  set page(
    "a4",
    margin: (x: 25mm, top: 26mm, bottom: 25mm),
    header: running-head(head),
    numbering: "1",
    footer: context align(center, text(9.5pt, counter(page).display())),
  )
  set text(10.5pt, font: text-fonts, lang: "en", region: "gb")
  set par(justify: true, leading: 0.62em, spacing: 0.95em)
  set list(indent: 0.5em, spacing: 0.75em)
  set enum(indent: 0.3em, spacing: 0.75em)
  show math.equation: set text(font: ("New Computer Modern Math", ..text-fonts), size: 0.96em)
  show math.equation.where(block: true): set par(leading: 0.65em)
  show raw: set text(font: code-fonts)
  show heading: set par(justify: false)
  show heading: set text(ink, hyphenate: false)
  show heading.where(level: 2): set text(14pt)
  show heading.where(level: 2): set block(above: 1.7em, below: 0.85em)
  show heading.where(level: 3): set text(11.5pt)
  show heading.where(level: 3): set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 1): it => block(above: 2.2em, below: 1.1em, sticky: true, {
    let number = if it.numbering != none { (it.numbering)() }
    if handout { text(18pt)[#if number != none [#number. ]#it.body] } else {
      if number != none { block(below: 14pt, text(13pt, muted, weight: 400, smallcaps[#if number.match(regex("\\d")) == none [Appendix] else [Chapter] #number])) }
      text(25pt, it.body)
      block(above: 12pt, line(length: 100%, stroke: 0.6pt + ink))
    }
  })
  show quote.where(block: true): it => block(inset: (left: 1.2em), it.body)
  // A word that is longer than any in English, such as an address, may break anywhere.
  show regex("[!-~]{45,}"): it => it.text.clusters().join(sym.zws)

  set table(
    inset: (x: 0.5em, y: 0.47em),
    stroke: (_, row) => (bottom: 0.3pt + faint, top: if row == 0 { 0.7pt }),
  )
  set table.hline(stroke: 0.5pt)
  show table: set par(justify: false)
  show table.cell.where(y: 0): strong
  show figure: set block(breakable: true)
  set table.cell(breakable: false)
  show figure.where(kind: table): it => together(most: 7cm, above: 1.2em, below: 1.2em, {
    if it.caption != none { block(below: 0.7em, sticky: true, it.caption.body) }
    it.body
  })
  is-handout.update(handout)
  body
}

#let banner(title, author, ..) = if title + author != "" { block(below: 1em, {
  set par(justify: false)
  text(22pt, ink, weight: 700, title)
  if author != "" { block(above: 0.9em, text(13pt, author)) }
}) }

#let front(title, author, version, _) = {
  page(header: none, footer: none, {
    set par(justify: false)
    v(24%)
    text(36pt, ink, weight: "bold", hyphenate: false, title)
    block(above: 18pt, below: 18pt, line(length: 100%, stroke: 0.8pt + ink))
    if title == "Margins and SVMs" { block(text(18pt, style: "italic")[Why large margins generalise]) }
    block(above: 2em, text(15pt, author))
    v(1fr)
    set text(10pt, muted)
    if version != "" [
      Made from _Margins and SVMs_, version #version, a course of Jupyter notebooks. There the
      figures have controls, the code runs, and the exercises check your answers. Here a figure is
      drawn at the settings that end its caption, which often answer the question marked _Predict_
      above it, so think first. The code takes `numpy` as `np` and `cvxpy` as `cp`, and most other
      names from the course's `lecturelib`.
    ]
  })
  show outline.entry: it => {
    let top = it.level == 1
    let number = if it.element.numbering != none { (it.element.numbering)() }
    set text(weight: "bold") if top
    block(above: if top { 1.5em } else { 0.75em }, sticky: top, link(it.element.location(), grid(
      columns: (1.7em, 1fr, 2em),
      align: (left, left, right + bottom),
      number, it.body(), it.page(),
    )))
  }
  heading(outlined: false, bookmarked: true)[Contents]
  set text(9.5pt)
  set par(justify: false, leading: 0.45em)
  columns(2, gutter: 9mm, outline(title: none, depth: 2))
}

#let anchor(name, _) = [#metadata(none)#label(name)]

#let chapter(number, name, title) = {
  // The first chapter shares its page with any banner.
  context if not is-handout.get() and query(selector(heading).before(here())) != () { pagebreak(weak: true) }
  [#heading(title, numbering: if number != "" { (..) => number })#label(name)]
}

#let back(kind, new-page, _) = {
  if new-page or kind == "Hint" { pagebreak(weak: true) }
  heading((Hint: [Hints], Solution: [Solutions], Answer: [Answers to the questions]).at(kind))
}
#let entries(chapter, body) = {
  if chapter != "" { heading(chapter, level: 2, outlined: false, bookmarked: true) }
  text(9.5pt, body)
}

// A link to what is printed twice leads to the first, and one to what is not printed is plain text.
#let cross(name, paged, body) = context {
  let found = query(label(name)).map(it => it.location())
  if found == () { return body }
  let page = text(0.85em, muted, weight: "regular", style: "normal")[~(p.~#found.first().page())]
  link(found.first(), text(ink, body) + if paged { page })
}
#let web(address, body) = link(address, text(ink, body))

#let pointer(name, kind, _) = h(0.8em) + cross(name, true, kind)
#let pointers(body) = block(above: 0.7em, below: 1.2em, width: 100%, align(right, text(9.5pt, body)))
#let entry(name, title) = block(above: 1.3em, below: 0.7em, sticky: true, anchor(name, none) + title)

#let statement(result, body) = together(
  most: 13cm,
  fill: if result { rgb("#EAF2F8") } else { luma(245) },
  stroke: (left: 2pt + if result { ink } else { faint }),
  inset: (x: 10pt, y: 9pt),
  above: 1.2em,
  below: 1.2em,
  body,
)
#let question(body) = together(sticky: true, stroke: 0.5pt + faint, inset: 9pt, above: 1.2em, {
  set list(marker: none, indent: 0pt)
  body
})
#let exercise(body) = together(sticky: true, above: 1.3em, body)
#let opening(body) = block(sticky: true, emph(body))
#let proof(body) = block(
  width: 100%,
  stroke: (left: 0.5pt + faint),
  inset: (left: 10pt, y: 2pt),
  above: 1.1em,
  below: 1.2em,
  body,
)
#let remark(body) = proof(text(0.93em, body))
#let tabular(letters, body) = text(calc.min(9.5, 860 / calc.max(letters, 1)) * 1pt, body)
#let predict(body) = together(sticky: true, above: 1.1em, body)
#let centred(body) = align(center, body)
#let lead(body) = block(width: 100%, sticky: true, body)
#let unset(body) = context box(
  width: if measure(body).width > 14cm { 14cm } else { auto },
  highlight(fill: rgb("#FCE9C8"), body),
)
#let marked(words, _) = unset(emph(words))
#let group(body) = math.class("normal", body)
#let tfrac(top, bottom) = math.inline(math.frac(top, bottom))
#let horizontalrule = align(center, line(length: 30%, stroke: 0.5pt + faint))
#let divider() = horizontalrule

// The tag goes beside the formula if there is room, and otherwise under it.
#let formula(tag, body) = block(width: 100%, above: 1em, below: 1em, breakable: false, layout(size => {
  let room = size.width - measure(tag).width - 1.5em.to-absolute()
  let width = measure(body).width
  if tag == "" or width > room {
    align(center, fit(body, size.width))
    if tag != "" { block(above: 0.5em, width: 100%, align(right, tag)) }
  } else {
    let side = if 2 * room - size.width >= width { 1fr } else { auto }
    grid(columns: (1fr, width, side), align: horizon + right, [], body, pad(left: 1em, tag))
  }
}))

// A line of 100 characters just fits.
#let listing(source, language) = {
  set par(justify: false, leading: 0.6em)
  show raw: set text(7.3pt)
  raw(source, lang: language, block: true)
}
#let code(source, language, ..rest) = together(
  most: 4.5cm,
  sticky: rest.pos().first() == true,
  fill: luma(247),
  inset: (x: 5pt, y: 6pt),
  radius: 2pt,
  listing(source, if language in ("python", "diff") { language }),
)
#let output(source, _) = together(
  most: 4.5cm,
  above: 0.5em,
  below: 1.1em,
  stroke: (left: 1pt + faint),
  inset: (x: 5pt, y: 3pt),
  listing(source, none),
)

// A picture that is 880 pixels wide, as a demo's is, all but fills the line.
#let picture(source, pixels, alt, _, page: 1) = box(layout(size => {
  let whole = calc.min(size.width, 150mm)
  let width = if pixels == none { whole } else { calc.min(whole, 150mm * pixels / 880) }
  let height = measure(image(source, page: page, width: width)).height
  image(source, page: page, alt: alt, width: width * calc.min(1, 19cm / height))
}))
#let plate(number, body, caption: none) = block(width: 100%, breakable: false, above: 1.1em, below: 1.4em, {
  align(center, body)
  block(above: 0.6em, inset: (x: 8pt), text(9.5pt)[#text(ink)[*#number.*] #caption])
})
#let drawing(number, page, alt, caption, settings, _) = plate(number, picture("drawings.pdf", none, alt, none, page: page), caption: {
  caption.replace(" = ", "\u{a0}=\u{a0}")
  if settings != "" { text(muted)[ (#settings.replace(" = ", "\u{a0}=\u{a0}"))] }
})

// In the index's order, symbols, capitals and a final s do not count.
#let term(name, result, body) = {
  let key = lower(name).replace(regex("\\$.*?\\$|[^a-z0-9 -]"), "").replace("-", " ")
  [#metadata((key: key.trim().trim("s", at: end), result: result, body: body))<term>]
}
#let index(_) = {
  pagebreak(weak: true)
  heading[Index]
  set text(9pt)
  set par(justify: false, hanging-indent: 1.2em, leading: 0.45em, spacing: 0.5em)
  columns(2, gutter: 9mm, context {
    let (terms, letter) = (query(<term>), "")
    for key in terms.map(it => it.value.key).dedup().sorted() {
      let same = terms.filter(it => it.value.key == key)
      let results = same.map(it => it.value.result).filter(it => it != "")
      let places = same.map(it => it.location()).dedup(key: it => it.page())
      if not key.starts-with(letter) { v(0.8em) }
      letter = key.first(default: "")
      par({
        same.first().value.body
        if results != () { text(muted)[ (#results.join(", "))] }
        for place in places [, #link(place, text(ink)[#place.page()])]
      })
    }
  })
}
