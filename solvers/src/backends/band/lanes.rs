//! What the search needs of a vector: 27 lanes of 16 bits, one for each triad.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The set of all nine values.
pub(super) const ANY: u16 = 0x1ff;

/// An array of the three values of an expression, with `$c` as 0, 1 and 2.
macro_rules! each {
    ($c:ident => $value:expr) => {
        [each!(@ $c 0 $value), each!(@ $c 1 $value), each!(@ $c 2 $value)]
    };
    (@ $c:ident $index:literal $value:expr) => {{
        let $c: usize = $index;
        $value
    }};
}
pub(super) use each;

/// The directions in which the lanes form rings of three. A lane's number is `9·band + 3·row + stack`.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Stack = 1,
    /// Within a band.
    Row = 3,
    Band = 9,
}

/// The 27 lanes. A type may keep copies of some in any spare room.
pub(super) trait Lanes: Lanewise {
    fn from_array(lanes: [u16; 27]) -> Self;
    fn to_array(self) -> [u16; 27];
    fn has_zero_lane(self) -> bool;

    /// Gives each lane the value of the one that lies 1 or 2 steps further along `axis`.
    fn turn(self, axis: Axis, steps: usize) -> Self;

    /// Gives each lane the three values of its box, in any order.
    #[inline(always)]
    fn rows(self) -> [Self; 3] {
        [self, self.turn(Axis::Row, 1), self.turn(Axis::Row, 2)]
    }

    /// The three vectors of candidates for a grid in which 0 is a blank.
    fn from_givens(givens: &[u8; 81]) -> [Self; 3];
}

/// The candidates of a cell with each given.
pub(super) const CANDIDATES: [u16; 16] = [ANY, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// What a vector does to each unsigned 16-bit lane alike. Addition and subtraction wrap.
pub(super) trait Lanewise:
    Copy
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    fn splat(value: u16) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn all_ones_if_equal(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    /// Whether every lane is.
    fn is_zero(self) -> bool;
}

/// Implements [`Lanewise`] from an expression for each operation, whose operands are `$a` and `$b`.
macro_rules! lanewise {
    ($name:ident $(<$parameter:ident: $bound:path>)?, $a:ident, $b:ident:
        and => $and:expr; or => $or:expr; xor => $xor:expr; add => $add:expr; sub => $sub:expr;
        min => $min:expr; max => $max:expr; saturating_sub => $saturating_sub:expr;
        all_ones_if_equal => $equal:expr; splat => $splat:expr; shift_left => $shift:expr;
        is_zero => $is_zero:expr;
    ) => {
        lanewise!(@operator $name $(<$parameter: $bound>)?, BitAnd bitand($a, $b) $and);
        lanewise!(@operator $name $(<$parameter: $bound>)?, BitOr bitor($a, $b) $or);
        lanewise!(@operator $name $(<$parameter: $bound>)?, BitXor bitxor($a, $b) $xor);
        lanewise!(@operator $name $(<$parameter: $bound>)?, Add add($a, $b) $add);
        lanewise!(@operator $name $(<$parameter: $bound>)?, Sub sub($a, $b) $sub);

        impl $(<$parameter: $bound>)? std::ops::Not for $name $(<$parameter>)? {
            type Output = Self;
            lanewise!(@method not(a) -> Self { a ^ Self::splat(u16::MAX) });
        }

        impl $(<$parameter: $bound>)? Lanewise for $name $(<$parameter>)? {
            #[inline(always)]
            fn splat($a: u16) -> Self { $splat }
            lanewise!(@method min($a, $b: Self) -> Self { $min });
            lanewise!(@method max($a, $b: Self) -> Self { $max });
            lanewise!(@method saturating_sub($a, $b: Self) -> Self { $saturating_sub });
            lanewise!(@method all_ones_if_equal($a, $b: Self) -> Self { $equal });
            lanewise!(@method shift_left($a, $b: u32) -> Self { $shift });
            lanewise!(@method is_zero($a) -> bool { $is_zero });
        }
    };
    (@operator $name:ident $(<$parameter:ident: $bound:path>)?, $trait:ident $method:ident($a:ident, $b:ident) $body:expr) => {
        impl $(<$parameter: $bound>)? std::ops::$trait for $name $(<$parameter>)? {
            type Output = Self;
            lanewise!(@method $method($a, $b: Self) -> Self { $body });
        }
    };
    (@method $method:ident($a:ident $(, $b:ident: $type:ty)?) -> $result:ty { $body:expr }) => {
        #[inline(always)]
        fn $method(self $(, $b: $type)?) -> $result {
            let $a = self;
            $body
        }
    };
}
pub(super) use lanewise;
