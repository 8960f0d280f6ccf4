//! Draws the game, and puts the terminal back afterwards.

use std::io::{self, Write};

use crossterm::style::{Color, Print, Stylize};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use polyturn::{Cell, Placement};
use unicode_width::UnicodeWidthChar;

use crate::rules::{Block, Game, HEIGHT, WIDTH};

const KEYS: [&str; 6] = [
    "← → ↓  move",
    "x ↑    turn right",
    "z      turn left",
    "a      half turn",
    "space  drop",
    "r q    restart, quit",
];

pub struct Screen(io::Stdout);

impl Screen {
    pub fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let mut screen = Self(io::stdout());
        execute!(screen.0, EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    pub fn draw(&mut self, game: &Game, system: &str) -> io::Result<()> {
        let color = |index: usize| {
            let [r, g, b] = game.pieces[index].piece().color().unwrap_or([150; 3]);
            Color::Rgb { r, g, b }
        };
        let paint = |(index, mark): Block| match mark.filter(|mark| mark.width() == Some(1)) {
            Some(mark) => format!("{mark} ").black().on(color(index)).to_string(),
            None => "██".with(color(index)).to_string(),
        };
        let find = |blocks: &[(Cell, Block)], cell| {
            blocks.iter().find(|own| own.0 == cell).map(|own| own.1)
        };
        let [own, ghost] = [game.placement, game.ghost()].map(|at| game.blocks(game.current, at));
        let square = |cell: Cell| match game.block(cell).or(find(&own, cell)) {
            Some(block) => paint(block),
            None if find(&ghost, cell).is_some() => "░░".with(color(game.current)).to_string(),
            None => " ·".dim().to_string(),
        };
        let next = game.blocks(game.next(), Placement::default());
        let preview = |y| {
            (0..5).map(|x| find(&next, Cell::new(x, y)).map_or("  ".to_owned(), paint)).collect()
        };

        let status = if game.is_over { "game over".to_owned() } else { game.last_turn.clone() };
        let mut side = vec![
            system.escape_debug().to_string(),
            format!("lines {}", game.lines),
            status,
            String::new(),
            "next".to_owned(),
        ];
        side.extend((0..6).map(preview).chain(KEYS.map(String::from)));
        side.resize(HEIGHT as usize, String::new());

        let mut frame = Vec::new();
        for (y, side) in (0..HEIGHT).zip(side) {
            let row: String = (0..WIDTH).map(|x| square(Cell::new(x, y))).collect();
            queue!(
                frame,
                cursor::MoveTo(1, y as u16),
                Print(format!("│{row}│  {side}")),
                Clear(ClearType::UntilNewLine)
            )?;
        }
        queue!(
            frame,
            cursor::MoveTo(1, HEIGHT as u16),
            Print(format!("└{}┘", "──".repeat(WIDTH as usize)))
        )?;
        self.0.write_all(&frame).and_then(|()| self.0.flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(self.0, cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
