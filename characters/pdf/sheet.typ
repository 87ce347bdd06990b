// Lays out dossiers. Every block may break across pages, or is short enough never to need to.

#let input = json(bytes(sys.inputs.document))
#let (ink, muted, rule) = (rgb("#251a16"), rgb("#62514a"), 0.4pt + rgb("#b9ab98"))
#let display = text.with(font: ("Cinzel", "Source Sans 3"), weight: "bold")
#let small = text.with(size: 7.5pt, fill: muted)
#let label(words) = text(size: 6.8pt, weight: "bold", fill: muted, tracking: 0.04em, upper(words))

#set document(title: input.title)
#set page(paper: input.paper, margin: (x: 13mm, top: 12mm, bottom: 15mm))
#set text(font: "Source Sans 3", size: 9pt, fill: ink, ligatures: false)
#set par(leading: 0.5em, spacing: 0.8em)

// Plain text, or pieces of which some are symbols.
#let rich(sheet, value) = if type(value) == str { value } else {
  for piece in value {
    if type(piece) == str { piece } else {
      box(baseline: 18%, image(bytes(sheet.symbols.at(piece.symbol)), height: 9pt, alt: piece.symbol))
    }
  }
}

#let lines(count) = grid(columns: 1fr, rows: 16pt, stroke: (bottom: rule), ..([],) * count)

#let masthead(sheet, accent) = grid(
  columns: (56pt, 1fr, auto), column-gutter: 10pt, align: horizon,
  box(
    width: 56pt, height: 56pt, radius: 50%, clip: true, stroke: 1.2pt + accent,
    inset: if sheet.portrait { 0pt } else { 10pt },
    image(bytes(sheet.picture), width: 100%, alt: "Portrait"),
  ),
  if sheet.blank {
    grid(columns: 1fr, rows: 24pt, align: bottom, inset: 2pt, stroke: (bottom: rule), label[Name], label[Who they are])
  } else {
    heading(level: 1, display(size: if sheet.name.len() > 36 { 13pt } else { 22pt }, sheet.name))
    text(size: 10.5pt, fill: muted, sheet.about)
  },
  display(size: 11pt, fill: accent, sheet.game),
)

#let ratings(sheet, accent) = grid(
  columns: (1fr,) * calc.clamp(sheet.ratings.len(), 1, 8), align: center, row-gutter: 8pt,
  ..sheet.ratings.map(each => stack(
    spacing: 4pt,
    circle(radius: 15pt, inset: 0pt, stroke: 1.2pt + accent, align(horizon, text(size: 16pt, weight: "bold", each.value))),
    display(size: 8.5pt, each.name),
    ..if each.aside != "" { (small(each.aside),) },
  )),
)

#let figures(sheet) = grid(
  columns: (1fr,) * sheet.figures.len(), align: center, inset: 5pt, stroke: rule,
  ..sheet.figures.map(each => stack(
    spacing: 5pt,
    label(each.name),
    if each.value == "" { v(10pt) } else { text(size: if each.value.len() > 12 { 9pt } else { 12pt }, weight: "bold", each.value) },
  )),
)

#let mark(kind) = box(width: 11pt, height: 11pt, stroke: 0.6pt + ink, radius: 1pt, {
  if kind != none { place(line(start: (15%, 85%), end: (85%, 15%), stroke: 0.9pt)) }
  if kind == "x" { place(line(start: (15%, 15%), end: (85%, 85%), stroke: 0.9pt)) }
})

#let tracks(sheet) = grid(
  columns: (auto, 1fr), column-gutter: 10pt, row-gutter: 6pt, align: horizon,
  ..sheet.tracks.map(track => (
    display(track.name + if sheet.blank { "" } else { " " + str(track.boxes) }),
    {
      for n in range(calc.min(track.boxes, input.most_boxes)) {
        mark(track.marks.at(n, default: none))
        h(if calc.rem(n, 5) == 4 { 7pt } else { 2pt })
      }
      let over = track.marks.len() - track.boxes
      box(baseline: -2pt, small(if over > 0 [#over past the threshold] else { track.aside }))
    },
  )).flatten(),
)

#let skills(sheet) = {
  let rows = ()
  for (group, members) in sheet.skills {
    rows.push((grid.cell(colspan: 3, inset: (top: 5pt, bottom: 2.5pt), label(group)),))
    for each in members {
      rows.push((
        {
          text(weight: if each.rank > 0 { "bold" } else { "regular" }, each.name)
          if each.marked { text(size: 6pt, baseline: -0.8pt, " ●") }
          small(" " + each.aside)
        },
        if each.rank != 0 { strong(str(each.rank)) } else if sheet.blank { h(48pt) } else { [] },
        rich(sheet, each.roll),
      ))
    }
  }
  let columns = rows.chunks(calc.max(2, calc.ceil(rows.len() / 3)))
  // A group's heading does not end a column.
  for n in range(columns.len() - 1) {
    if columns.at(n).last().len() == 1 { columns.at(n + 1).insert(0, columns.at(n).pop()) }
  }
  grid(columns: (1fr,) * 3, column-gutter: 12pt, ..columns.map(rows => grid(
    columns: (1fr, auto, auto), align: horizon, stroke: (bottom: rule),
    inset: (x, y) => (y: 3.6pt, left: if x > 0 { 5pt } else { 0pt }),
    ..rows.flatten(),
  )))
  small(rich(sheet, sheet.skill_key))
}

#let section(sheet, it) = {
  heading(level: 2, it.title)
  let ruled = (stroke: (x: none, top: none, bottom: rule), inset: (y: 3.8pt, right: 5pt, left: 0pt))
  if it.columns.len() > 0 {
    table(
      ..ruled, columns: it.columns.map(((_, share)) => share * 1fr),
      table.header(..it.columns.map(((name, _)) => label(name))),
      ..it.rows.map(row => (strong(row.first()), ..row.slice(1).map(cell => rich(sheet, cell)))).flatten(),
    )
  } else if it.rows.len() > 0 {
    grid(..ruled, columns: (5fr, 13fr), ..it.rows.map(((name, aside, words)) => (
      { strong(name); " "; small(rich(sheet, aside)) },
      rich(sheet, words),
    )).flatten())
  }
  if sheet.blank { block(above: 0pt, lines(it.lines)) }
}

// Boxes take the even tracks of a grid, and links the narrow ones between.
#let chart(it, accent) = block(breakable: false, {
  heading(level: 3, display(size: 9pt, it.name))
  let width = calc.max(1, ..it.boxes.map(each => each.column + each.span))
  let height = calc.max(1, ..it.boxes.map(each => each.row + 1))
  let boxes = it.boxes.map(each => grid.cell(
    x: 2 * each.column, y: 2 * each.row, colspan: 2 * each.span - 1, inset: (x: 2pt, y: 4pt),
    stroke: if each.owned { 1.2pt + accent } else { rule },
    fill: if each.owned { accent.lighten(90%) },
    text(size: 7.5pt, hyphenate: true, {
      text(weight: if each.owned { "bold" } else { "regular" }, each.name)
      linebreak()
      text(size: 6.5pt, fill: muted, if each.owned { "☑ " } else { "☐ " } + each.price)
    }),
  ))
  let links = it.links.map(ends => {
    let (first, second) = ends.map(n => it.boxes.at(n))
    let paint = if first.owned and second.owned { accent } else { muted }
    if first.row == second.row {
      grid.cell(x: 2 * second.column - 1, y: 2 * first.row, rect(width: 100%, height: 2pt, fill: paint))
    } else {
      grid.cell(x: 2 * calc.max(first.column, second.column), y: 2 * first.row + 1, rect(width: 2pt, height: 7pt, fill: paint))
    }
  })
  grid(
    columns: ((1fr,) * width).intersperse(7pt), rows: ((auto,) * height).intersperse(7pt),
    align: center + horizon, ..boxes, ..links,
  )
})

#for sheet in input.sheets {
  let accent = rgb(sheet.accent)
  set page(footer: small[#sheet.name #h(1fr) #sheet.game · #context counter(page).display()])
  show heading: set block(above: 0pt, below: 7pt)
  show heading.where(level: 2): it => block(
    sticky: true, width: 100%, above: 13pt, below: 3pt, inset: (bottom: 3.5pt), stroke: (bottom: 1pt + accent),
    display(size: 10.5pt, fill: accent, it.body),
  )
  counter(page).update(1)
  for part in (masthead(sheet, accent), ratings(sheet, accent), figures(sheet), tracks(sheet)) {
    block(above: 10pt, part)
  }
  heading(level: 2)[Skills]
  skills(sheet)
  for it in sheet.sections {
    if it.rows.len() > 0 or (sheet.blank and it.lines > 0) { section(sheet, it) }
  }
  if sheet.charts.len() > 0 {
    heading(level: 2)[Trees]
    block(above: 8pt, grid(
      columns: (1fr, 1fr), gutter: 14pt,
      ..sheet.charts.map(it => grid.cell(breakable: false, chart(it, accent))),
    ))
  }
  for (title, words) in sheet.story {
    heading(level: 2, title)
    block(above: 6pt, words)
  }
}
