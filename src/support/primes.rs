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

#[test]
fn primes_are_those_of_trial_division_and_no_pseudoprime_passes() {
    for number in 0..3000u64 {
        let has_no_factor = (2..number).all(|factor| !number.is_multiple_of(factor));
        assert_eq!(is_prime(number), number > 1 && has_no_factor, "{number}");
    }
    // 151 * 751 * 28351 passes for the witnesses up to 7.
    assert_eq!([3_215_031_751, (1 << 61) - 1].map(is_prime), [false, true]);
}
