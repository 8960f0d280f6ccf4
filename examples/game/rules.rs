//! The game itself. The board is ours, and polyturn sees it only through a closure.

use std::time::Duration;

use polyturn::{Cell, KickPiece, Placement, RotationSystem, Spin, State, Value};

pub const WIDTH: i64 = 10;
pub const HEIGHT: i64 = 20;

/// Which piece a block came from, and the first character of its value.
pub type Block = (usize, Option<char>);

type Row = [Option<Block>; WIDTH as usize];

pub struct Game<'a> {
    pub pieces: &'a [KickPiece],
    rows: Vec<Row>,
    /// The last one comes next.
    bag: Vec<usize>,
    seed: u64,
    pub current: usize,
    pub placement: Placement,
    pub lines: usize,
    pub last_turn: String,
    pub is_over: bool,
}

impl<'a> Game<'a> {
    pub fn new(system: &'a RotationSystem, seed: u64) -> Self {
        let mut game = Self {
            pieces: system.pieces(),
            rows: vec![Row::default(); HEIGHT as usize],
            bag: Vec::new(),
            seed,
            current: 0,
            placement: Placement::default(),
            lines: 0,
            last_turn: String::new(),
            is_over: false,
        };
        game.spawn();
        game
    }

    pub fn piece(&self) -> &'a KickPiece {
        &self.pieces[self.current]
    }

    pub fn next(&self) -> usize {
        self.bag.last().copied().unwrap_or(0)
    }

    pub fn block(&self, cell: Cell) -> Option<Block> {
        *self.rows.get(usize::try_from(cell.y).ok()?)?.get(usize::try_from(cell.x).ok()?)?
    }

    /// The blocks of the piece with this `index` at `placement`.
    pub fn blocks(&self, index: usize, placement: Placement) -> Vec<(Cell, Block)> {
        let mark = |value: &Value| value.as_json().trim_matches('"').chars().next();
        let values = self.pieces[index].values(placement);
        values.map(|(cell, value)| (cell, (index, value.and_then(mark)))).collect()
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        !(0..WIDTH).contains(&cell.x) || cell.y >= HEIGHT || self.block(cell).is_some()
    }

    fn fits(&self, placement: Placement) -> bool {
        self.piece().fits(placement, |cell| self.is_blocked(cell))
    }

    /// The time that a piece takes to fall one row.
    pub fn pace(&self) -> Duration {
        Duration::from_millis(8000 / (10 + self.lines as u64))
    }

    pub fn slide(&mut self, columns: i32) {
        if self.fits(self.placement.moved([columns, 0])) {
            self.placement = self.placement.moved([columns, 0]);
        }
    }

    pub fn turn(&mut self, spin: Spin) {
        let kick = self.piece().turn(self.placement, spin, |cell| self.is_blocked(cell));
        self.last_turn =
            kick.map_or(format!("{spin}: refused"), |kick| format!("{spin}: test {}", kick.test));
        self.placement = kick.map_or(self.placement, |kick| kick.placement);
    }

    /// Where the piece would land.
    pub fn ghost(&self) -> Placement {
        let below = (1..=4 * HEIGHT).map(|rows| self.placement.moved([0, rows]));
        below.take_while(|&placement| self.fits(placement)).last().unwrap_or(self.placement)
    }

    pub fn fall(&mut self) {
        if self.fits(self.placement.moved([0, 1])) && !self.is_over {
            self.placement = self.placement.moved([0, 1]);
        } else if !self.is_over {
            self.lock();
        }
    }

    pub fn drop(&mut self) {
        self.placement = self.ghost();
        self.lock();
    }

    fn lock(&mut self) {
        for (cell, block) in self.blocks(self.current, self.placement) {
            match usize::try_from(cell.y) {
                Ok(y) => self.rows[y][cell.x as usize] = Some(block),
                Err(_) => self.is_over = true,
            }
        }
        self.rows.retain(|row| row.contains(&None));
        let cleared = HEIGHT as usize - self.rows.len();
        self.rows.splice(..0, vec![Row::default(); cleared]);
        self.lines += cleared;
        if !self.is_over {
            self.spawn();
        }
    }

    fn spawn(&mut self) {
        while self.bag.len() < 2 {
            let mut fresh: Vec<usize> = (0..self.pieces.len()).collect();
            for last in 1..fresh.len() {
                self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                fresh.swap(last, (self.seed >> 33) as usize % (last + 1));
            }
            self.bag.splice(..0, fresh);
        }
        self.current = self.bag.pop().unwrap_or(0);
        let top = self.piece().cells(Placement::default()).next().map_or(0, |cell| cell.y);
        self.placement = Placement::new([(WIDTH - self.piece().size()[0]) / 2, -top], State::Spawn);
        self.is_over = !self.fits(self.placement);
    }
}
