//! Tells the primes among 64-bit numbers.

/// Enough for Miller and Rabin's test to be exact on 64 bits.
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(crate) fn is_prime(number: u64) -> bool {
    if number < 2 || WITNESSES.iter().any(|&prime| number.is_multiple_of(prime)) {
        return WITNESSES.contains(&number);
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    WITNESSES.iter().all(|&witness| {
        let step = |power, bit: u32| {
            times(times(power, power), if odd >> bit & 1 == 1 { witness } else { 1 })
        };
        let first = (0..=odd.ilog2()).rev().fold(1, step);
        let squares = std::iter::successors(Some(first), |&power| Some(times(power, power)));
        first == 1 || squares.take(twos as usize).any(|power| power == number - 1)
    })
}

/// The largest prime up to `high`, and the products of the two largest up to its root. A sieve or
/// a trial division that stops short goes wrong at these, and at very little else.
pub(crate) fn hardest_to_factor(high: u64) -> Vec<u64> {
    let primes_up_to = |most: u64| (2..=most).rev().filter(|&number| is_prime(number));
    let factors: Vec<u64> = primes_up_to(high.isqrt()).take(2).collect();
    let products = factors.iter().flat_map(|a| factors.iter().map(move |b| a * b));
    primes_up_to(high).take(1).chain(products).collect()
}

/// Those, a Carmichael number, which passes for a prime in Fermat's test, and a number with very many
/// divisors. All are at most `high`, and multiples of `factor`.
pub(crate) fn awkward_multiples(factor: u64, high: u64) -> Vec<u64> {
    let high = high / factor;
    let numbers = hardest_to_factor(high).into_iter().chain(carmichael(high));
    numbers.chain([many_divisors(high)]).map(|number| number * factor).collect()
}

/// The largest of Chernick's form.
fn carmichael(high: u64) -> Option<u64> {
    let factors =
        (1..=(high as f64 / 1296.0).cbrt() as u64).rev().map(|k| [6, 12, 18].map(|it| it * k + 1));
    let mut of_primes = factors.filter(|factors| factors.iter().all(|&it| is_prime(it)));
    of_primes.find_map(|[a, b, c]| (a * b).checked_mul(c).filter(|&product| product <= high))
}

/// Multiplies by the prime that adds the most divisors for its size, for as long as one fits.
fn many_divisors(high: u64) -> u64 {
    let (mut number, mut powers) =
        (1u64, Vec::from_iter((2..60).filter(|&it| is_prime(it)).map(|it| (it, 0))));
    loop {
        let gain = |&(prime, power): &(u64, u32)| {
            (1.0 / f64::from(power + 1)).ln_1p() / (prime as f64).ln()
        };
        let fitting = powers.iter_mut().filter(|(prime, _)| number <= high / *prime);
        let Some((prime, power)) = fitting.max_by(|a, b| gain(a).total_cmp(&gain(b))) else {
            return number;
        };
        (number, *power) = (number * *prime, *power + 1);
    }
}

#[test]
fn awkward_numbers_are_the_known_ones() {
    assert_eq!([1728, 1729, 1_000_000].map(carmichael), [None, Some(1729), Some(37 * 73 * 109)]);
    assert_eq!([60, 5040, 720_720].map(many_divisors), [60, 5040, 720_720]);
    assert!(awkward_multiples(2, 200).contains(&(2 * 97)));
}

#[test]
fn primes_are_those_of_trial_division_and_no_pseudoprime_passes() {
    for number in 0..3000u64 {
        let has_no_factor = (2..number).all(|factor| !number.is_multiple_of(factor));
        assert_eq!(is_prime(number), number > 1 && has_no_factor, "{number}");
    }
    // 151 * 751 * 28351 passes for the witnesses up to 7.
    assert_eq!([3_215_031_751, (1 << 61) - 1].map(is_prime), [false, true]);
}
