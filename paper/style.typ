// The look of the paper. The fonts are those that come with Typst.

#let article(title: none, author: none, abstract: none, body) = {
  set document(title: title, author: author, date: none)
  set page(paper: "a4", margin: (x: 2.4cm, y: 2.3cm), numbering: "1")
  set text(font: "Libertinus Serif", size: 11pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.55em, spacing: 0.55em, first-line-indent: 1.2em)
  set heading(numbering: "1.1")
  show heading: set block(above: 1.3em, below: 0.7em)
  show heading.where(level: 1): set text(size: 13pt)
  show heading.where(level: 2): set text(size: 11pt)
  set math.equation(numbering: "(1)", supplement: [Eq.])
  show math.equation.where(block: true): set block(spacing: 0.9em)
  set figure(placement: auto, gap: 0.6em)
  show figure: set text(size: 9.5pt)
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.caption: set align(left)

  align(center)[#text(size: 16pt, weight: "bold", hyphenate: false, par(justify: false, title)) #v(0.8em) #author]
  pad(x: 1.2cm, top: 1em, text(size: 10pt)[*Abstract.* #abstract])
  body
}

// A table with horizontal rules only. The first `words` columns hold text, and the others numbers.
#let ruled(header, rows, words: 1) = {
  set par(justify: false)
  table(
    columns: header.len(),
    stroke: none,
    inset: (x: 4.5pt, y: 3pt),
    align: (x, y) => (if x < words { left } else { right }) + (if y == 0 { bottom } else { top }),
    table.hline(stroke: 0.7pt),
    table.header(..header),
    table.hline(stroke: 0.4pt),
    ..rows.flatten(),
    table.hline(stroke: 0.7pt),
  )
}
