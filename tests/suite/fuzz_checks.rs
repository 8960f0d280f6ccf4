//! What must hold for any bytes at all. `.fuzz/` drives these, and `hostile` replays its finds.

use geo::Validation;
use polyturn::{
    Angle, Checker, Cover, ErrorKind, Form, Format, Job, Lattice, Lists, Options, Orientations,
    Piece, PieceSet, Placement, Reader, RotationSystem, Shape, Sheet, Snap, Spin, State, Step,
    Turn, Turned, UpTo, WarningKind, Writer, YAxis,
};

use super::fuzz_round_trips::assert_round_trip;

/// Larger pieces are only read, so that the fuzzer spends its time on variety.
fn is_small(piece: &Piece) -> bool {
    let cell = piece.cell_size().get();
    piece.bounds().is_none_or(|bounds| bounds.width().max(bounds.height()) < 60.0 * cell)
}

fn assert_printable(text: &str) {
    assert!(
        !text.contains(|character: char| character.is_control() && character != '\n'),
        "{text:?}"
    );
}

pub fn assert_clear(error: &polyturn::Error) {
    assert_printable(&format!("{error} {}", error.help().unwrap_or_default()));
    if let Some(place) = error.location() {
        assert_printable(place.excerpt());
        assert!(place.excerpt().get(place.highlight()).is_some());
    }
}

/// What is written is strict JSON, but for a user's own `Infinity` or `NaN`, and loads again as the
/// same pieces.
fn assert_loads_again(set: &PieceSet, format: Format) {
    let mut writer = Writer::new(Vec::new(), format, set.header());
    set.pieces().iter().for_each(|piece| writer.write(piece).unwrap());
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert_printable(&text);
    match Reader::new().with_format(format).read(text.as_bytes()) {
        Ok(again) => {
            let is_relaxed = again.note().is_some_and(|note| note.contains("relaxed"));
            assert!(!is_relaxed || text.contains("Infinity") || text.contains("NaN"), "{text}");
            assert_eq!(again.pieces().len(), set.pieces().len(), "{text}");
            for (before, after) in set.pieces().iter().zip(again.pieces()) {
                let facts = |piece: &Piece| {
                    (
                        piece.name().to_owned(),
                        piece.origin(),
                        piece.bounds(),
                        piece.y_axis(),
                        piece.area(),
                    )
                };
                assert_eq!(facts(before), facts(after), "{text}");
            }
        }
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error} in {text}"),
    }
}

fn exercise(reader: &Reader, data: &[u8]) {
    let (mut checker, mut sheet) = (Checker::new(), Sheet::new());
    for batch in reader.stream(data) {
        let Ok(batch) = batch.inspect_err(assert_clear) else { return };
        for entry in batch.entries() {
            let checked = entry.and_then(|entry| {
                entry.warnings().iter().for_each(|warning| assert_printable(&warning.to_string()));
                if is_small(entry.piece()) {
                    checker.check(&entry)?;
                    sheet
                        .add_turn(entry.piece(), Angle::cw(30)?)
                        .map_err(|error| entry.locate(error))?;
                }
                Ok(())
            });
            if let Err(error) = checked {
                assert_clear(&error);
                assert!(error.location().is_some(), "{error}");
            }
        }
    }
    assert_printable(&(sheet.to_text(60) + &sheet.to_svg()));
    let Ok(set) = reader.read(data) else { return };
    assert_printable(set.note().unwrap_or_default());
    if set.pieces().iter().all(is_small) {
        let format = [Format::Json, Format::JsonLines, Format::GeoJson][data.len() % 3];
        let forms =
            [&[][..], &[Form::Rows], &[Form::Matrix, Form::Cells], &[Form::Corners, Form::Rows]]
                [data.len() / 3 % 4];
        if let Ok(turned) = set.turn(Turn::new(Angle::RIGHT).with_forms(forms.iter().copied())) {
            assert_loads_again(&turned, format);
        }
    }
}

pub fn pieces(data: &[u8]) {
    exercise(&Reader::new(), data);
}

/// The length picks an option, so that the bytes stay a plain file.
pub fn foreign(data: &[u8]) {
    let reader = match data.len() % 13 {
        0 => Reader::new().with_read_as(Form::Cells),
        1 => Reader::new().with_read_as(Form::Corners),
        2 => Reader::new().with_read_as(Form::Matrix),
        3 => Reader::new().with_lists(Lists::States),
        4 => Reader::new().with_shape_key("a.0"),
        5 => Reader::new().with_empty("x").with_y_axis(YAxis::Up),
        _ => Reader::new(),
    };
    exercise(&reader, data);
}

/// The two have the same pieces, up to position.
pub fn assert_same_pieces(one: &PieceSet, other: &PieceSet, text: &str) {
    assert_eq!(one.pieces().len(), other.pieces().len(), "{text}");
    for (one, other) in one.pieces().iter().zip(other.pieces()) {
        assert!(
            one.is_same(other, UpTo::Translation).unwrap_or(true),
            "{one:?} {other:?} in {text}"
        );
    }
}

/// A file that is given back keeps its bytes for no turn, and else reads as the native result does.
pub fn same(data: &[u8]) {
    let Ok(original) = Reader::new().open(data) else { return };
    let set = original.set();
    if !set.warnings().is_empty() || !set.pieces().iter().all(is_small) {
        return;
    }
    let exact = Turn::default().with_snap(Snap::None);
    let mut document = original.clone();
    if document.change(exact).inspect_err(assert_clear).is_ok() {
        assert_eq!(document.as_bytes(), data);
    }
    let angle = Angle::cw([90, 180, 270, 30][data.len() % 4]).unwrap();
    let turn = Turn::new(angle).with_flip(data.len() % 8 > 3);
    match document.change(turn) {
        Ok(warnings) if warnings.is_empty() => {
            // Whether a value is in doubt depends on where the turn leaves the piece, and a thing
            // with no main shape has an upright box in its place.
            let is_sure = |set: &PieceSet, turn: Turn| {
                !set.turn(turn).is_err_and(|error| error.code() == Some(WarningKind::Guessed))
            };
            let has_things = set.note().is_some_and(|note| note.contains("as turning"));
            let trials = [Turn::new(Angle::RIGHT), Turn::new(Angle::HALF).with_flip(true)];
            if is_sure(set, turn)
                && trials.into_iter().all(|own| is_sure(document.set(), own))
                && (!has_things || data.len() % 4 < 3)
            {
                assert_same_pieces(document.set(), &set.turn(turn).unwrap(), document.text());
            }
            let comments = |text: &str| text.matches("/*").count() + text.matches("//").count();
            let has_slashes = set.to_json().contains('/');
            assert!(
                has_slashes || comments(document.text()) == comments(original.text()),
                "{}",
                document.text()
            );
        }
        Ok(_) => {}
        Err(error) => assert_ne!(error.kind(), ErrorKind::Syntax, "{error}"),
    }
    if let Ok(text) = str::from_utf8(data) {
        assert_round_trip(&Options::from_json("{}").unwrap(), text, data.len() / 8);
    }
    let dot = Piece::from_rows("dot", ["#"]).unwrap();
    let outcomes = [
        original.clone().change(Orientations::new()).map(drop),
        original.clone().push(&dot),
        original.clone().replace(0, &dot),
        original.clone().remove(data.len() % 3),
    ];
    for error in outcomes.into_iter().filter_map(Result::err) {
        assert_ne!(error.kind(), ErrorKind::Syntax, "{error}");
    }
}

/// Lattices, directions and `keep` together. The first three bytes pick the options.
pub fn features(data: &[u8]) {
    let Some((&[lattice, flags, angle], text)) = data.split_first_chunk() else { return };
    let lattice = Lattice::WORDS.get(usize::from(lattice % 20)).copied();
    let is_set = |bit: u8| flags >> bit & 1 == 1;
    let reading = serde_json::json!({
        "lattice": lattice, "directions": is_set(0).then_some(["arrows", "lines"]),
        "carry": is_set(1).then_some("doors"), "facing": is_set(1).then_some("dir"), "cover": "keep",
    });
    let reading = Options::from_json(&reading.to_string()).unwrap();
    let Ok(document) = reading.open(text).inspect_err(assert_clear) else { return };
    let set = document.set();
    if !set.warnings().is_empty() || !set.pieces().iter().all(is_small) {
        return;
    }
    let is_square = set.pieces().iter().all(|piece| piece.lattice() == Lattice::Square);
    let degrees = u32::from(angle) * if is_square { 15 } else { 60 };
    let run =
        |make: fn(Options) -> polyturn::Result<Job>, options: &Options, to: &str, text: &[u8]| {
            let job = make(options.clone().with("to", to).unwrap()).unwrap();
            job.run(text).inspect_err(assert_clear).ok()
        };
    let flipped = reading.clone().with("flip", is_set(2)).unwrap();
    let turn = flipped.clone().with("cw", degrees).unwrap();
    let load = |options: &Options, text: &str| match options.open(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::Limit => None,
        loaded => Some(loaded.unwrap_or_else(|error| panic!("{error} in {text}")).set().clone()),
    };

    let is_sure = |own: &polyturn::Output| {
        own.warnings.is_empty() && !own.notes.iter().any(|note| note.contains("in another way"))
    };

    let Some(native) = run(Job::rotate, &turn, "jsonl", text) else { return };
    let is_broken =
        |kind| matches!(kind, WarningKind::Split | WarningKind::HoleLost | WarningKind::Vanished);
    let has_outline = set.pieces().iter().any(|piece| piece.shape().is_some());
    assert!(has_outline || !native.warnings.iter().any(|each| is_broken(each.kind())));
    let lines = reading.clone().with("from", "jsonl").unwrap();
    let own = run(Job::rotate, &turn, "same", text).filter(is_sure);
    if let Some((native, own)) = load(&lines, &native.text).zip(own) {
        load(&reading, &own.text)
            .iter()
            .for_each(|again| assert_same_pieces(again, &native, &own.text));
    }
    let to = if is_set(3) { "same" } else { "json" };
    if let Some(table) = run(Job::orientations, &flipped, to, text).filter(is_sure) {
        let report = run(Job::check, &reading, "json", table.text.as_bytes()).unwrap();
        assert!(report.errors.iter().all(|each| each.kind() == ErrorKind::Limit), "{}", table.text);
        assert!(
            report.warnings.iter().all(|each| each.kind() != WarningKind::NotATurn),
            "{}",
            table.text
        );
    }
}

pub fn geojson(data: &[u8]) {
    pieces(&[br#"{"type": "FeatureCollection", "features": ["#, data, b"]}"].concat());
}

pub fn tiled(data: &[u8]) {
    pieces(&[br#"{"type": "map", "layers": ["#, data, b"]}"].concat());
}

pub fn systems(data: &[u8]) {
    let Ok(system) = RotationSystem::read(data).inspect_err(assert_clear) else { return };
    let blocked = |cell: polyturn::Cell| (cell.x ^ cell.y) % 5 == 0;
    for piece in system.with_y_axis(YAxis::Up).pieces() {
        for (state, at) in
            [(State::Spawn, [1, 0]), (State::Right, [i64::MAX, 2]), (State::Left, [0, i64::MIN])]
        {
            for spin in [Spin::Cw, Spin::Half, Spin::Ccw] {
                let from = Placement::new(at, state);
                if let Some(kick) = piece.turn(from, spin, blocked) {
                    assert!(piece.fits(kick.placement, blocked));
                    assert_eq!(piece.explain(from, spin, blocked).len(), kick.test + 1);
                }
            }
        }
    }
}

pub fn attempts(data: &[u8]) {
    static SYSTEM: std::sync::LazyLock<RotationSystem> =
        std::sync::LazyLock::new(|| RotationSystem::builtin("ars-tgm3").unwrap());
    for answer in SYSTEM.answers(data) {
        match answer {
            Ok(line) => assert!(
                serde_json::from_str::<&serde_json::value::RawValue>(&line).is_ok()
                    && !line.contains('\n')
            ),
            Err(error) => assert_clear(&error),
        }
    }
}

fn assert_distinct_keeps_the_first_of_each(piece: &Piece, turn: Turn, snap: Snap) {
    let table = |distinct| {
        let which = Orientations::new().with_turn(turn).with_distinct(distinct);
        piece.orientations(which.with_normalize(true)).collect::<Result<Vec<Turned>, _>>()
    };
    let (Ok(all), Ok(kept)) = (table(false), table(true)) else { return };
    // Unsnapped corners are compared with a tolerance, which normalizing changes.
    if snap == Snap::None {
        return;
    }
    let is_new = |&(index, turned): &(usize, &Turned)| {
        let is_same = |earlier: &Turned| earlier.piece().is_same(turned.piece(), UpTo::Translation);
        !all[..index].iter().any(|earlier| is_same(earlier).unwrap())
    };
    let firsts: Vec<Angle> =
        all.iter().enumerate().filter(is_new).map(|new| new.1.angle()).collect();
    assert_eq!(kept.iter().map(Turned::angle).collect::<Vec<_>>(), firsts, "{piece:?}");
}

/// The first six bytes are the turn. Each later pair is a corner, and 255 starts another ring.
pub fn turn(data: &[u8]) {
    let Some((&[degrees, options, scale, step, x, y], rest)) = data.split_first_chunk() else {
        return;
    };
    let divisor = [1.0, 2.0, 4.0, 10.0, 3.0, 1e-7, 1e300, f64::NAN][usize::from(scale % 8)];
    let point = |pair: &[u8]| [pair[0], pair[1]].map(|byte| f64::from(byte % 32) / divisor);
    let parts = rest
        .split(|&byte| byte == 254)
        .map(|part| part.split(|&byte| byte == 255).map(|ring| ring.chunks_exact(2).map(point)));
    let Ok(shape) = Shape::from_parts(parts) else { return };
    let size = [1.0, 0.5, 2.0, 0.3][usize::from(step % 4)];
    let piece = Piece::from_shape("p", shape).with_cell_size(Step::new(size).unwrap());
    let Ok(piece) = piece.with_origin(point(&[x, y])) else { return };
    let snap = [Snap::Corners, Snap::Corners, Snap::Cells, Snap::None][usize::from(options % 4)];
    let names_no_snap = options % 4 == 1;
    let turn = Turn::new(Angle::cw(f64::from(degrees) * 1.5).unwrap());
    let turn = if names_no_snap { turn } else { turn.with_snap(snap) }
        .with_flip(options & 4 != 0)
        .with_cover(if options & 8 != 0 { Cover::Any } else { Cover::Center });
    if snap == Snap::Cells && !is_small(&piece) {
        return;
    }
    let turned = match piece.turn(turn) {
        Ok(turned) => turned.into_piece(),
        Err(error) if names_no_snap && error.code().is_some() => {
            return assert!(!error.fixes().is_empty(), "{error}");
        }
        // Rounding to 64 bits is no rule that a turn can name, so what it breaks is refused.
        Err(error) if snap == Snap::None && error.code().is_some() => {
            return assert!(error.message().starts_with("rounding"), "{error}");
        }
        Err(error) => return assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
    };
    let shape = turned.to_shape().unwrap();
    if names_no_snap {
        let counts = |shape: &Shape| {
            (shape.parts().count(), shape.parts().map(|part| part.holes().len()).sum::<usize>())
        };
        assert_eq!(counts(&shape), counts(&piece.to_shape().unwrap()), "{shape:?}");
    }
    // geo judges binary numbers, which are the decimals only on these grids.
    if snap != Snap::None && size != 0.3 {
        let ring = |ring: &[polyturn::Point]| {
            ring.iter().map(|corner| (corner.x, corner.y)).collect::<geo::LineString>()
        };
        let parts = shape
            .parts()
            .map(|part| geo::Polygon::new(ring(part.corners()), part.holes().map(ring).collect()));
        assert_eq!(geo::MultiPolygon::from_iter(parts).validation_errors(), [], "{shape:?}");
    }
    if options & 16 != 0 && is_small(&piece) {
        assert_distinct_keeps_the_first_of_each(&piece, turn, snap);
    }
    let set = PieceSet::from_iter([turned]);
    assert!(
        PieceSet::from_json(&set.to_json())
            .is_ok_and(|again| again.pieces()[0].to_shape().unwrap() == shape)
    );
}
