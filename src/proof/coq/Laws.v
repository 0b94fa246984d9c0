(* Laws. From some step on, the inventories of a level are a polynomial of degree 2 or less on each
   residue of a period. Two such sequences that agree for three periods agree for ever. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds Quarters Inventories Cycles.

Definition is_regular (from period : Z) (f : Z -> Z) : Prop :=
  forall n, from <= n -> exists a b c, forall q, 0 <= q -> 2 * f (n + period * q) = a + b * q + c * q * q.

Lemma regular_sum from period f g u v w : is_regular from period f -> is_regular from period g ->
  is_regular from period (fun n => u * f n + v * g n + w).
Proof.
  intros first second n late. destruct (first n late) as (a & b & c & one), (second n late) as (d & e & h & other).
  exists (u * a + v * d + 2 * w), (u * b + v * e), (u * c + v * h). intros q ?.
  transitivity (u * (2 * f (n + period * q)) + v * (2 * g (n + period * q)) + 2 * w); [|rewrite one, other by easy]; ring.
Qed.

(* Of every mth term, from the dth on. *)
Lemma regular_sampled from period f m d from' period' k : is_regular from period f ->
  0 <= m -> 0 <= k -> from <= m * from' + d -> m * period' = period * k ->
  is_regular from' period' (fun n => f (m * n + d)).
Proof.
  intros own ? ? ? multiple n ?. destruct (own (m * n + d)) as (a & b & c & values); [nia|].
  exists a, (b * k), (c * k * k). intros q ?.
  replace (m * _ + d) with (m * n + d + m * period' * q) by ring.
  rewrite multiple, <- Z.mul_assoc, values by nia. ring.
Qed.

Fixpoint all_below (test : Z -> bool) (count : nat) (from : Z) : bool :=
  match count with O => true | S fewer => test from && all_below test fewer (from + 1) end.

Definition all_between (test : Z -> bool) (from stop : Z) : bool := all_below test (Z.to_nat (stop - from)) from.

Lemma all_between_sound test from stop n : all_between test from stop = true -> from <= n < stop -> test n = true.
Proof.
  unfold all_between. intros all range. assert (within : from <= n < from + Z.of_nat (Z.to_nat (stop - from))) by lia.
  clear range. revert all within. generalize (Z.to_nat (stop - from)). intros count. revert from.
  induction count as [|count IH]; [lia|]. intros from [? ?]%andb_true_iff ?.
  destruct (Z.eq_dec n from); [congruence|apply (IH (from + 1)); [easy|lia]].
Qed.

Lemma regular_zero first from period f : 0 < period -> first <= from -> is_regular from period f ->
  (forall n, first <= n < from + 3 * period -> f n = 0) -> forall n, first <= n -> f n = 0.
Proof.
  intros positive ? own early n ?. destruct (Z.lt_ge_cases n from); [apply early; lia|].
  pose proof (Z.mod_pos_bound (n - from) _ positive). pose proof (Z.div_mod (n - from) period).
  destruct (own (from + (n - from) mod period)) as (a & b & c & values); [lia|].
  pose proof (values 0) as zero. pose proof (values 1) as one. pose proof (values 2) as two.
  rewrite early in zero, one, two by lia. assert (a = 0 /\ b = 0 /\ c = 0) as (-> & -> & ->) by lia.
  specialize (values ((n - from) / period)). replace (_ + period * _) with n in values by lia.
  assert (0 <= (n - from) / period) by (apply Z.div_pos; lia). lia.
Qed.

(* ---- Inventories for all steps, from those up to the third period ---- *)

Record series := { onset : Z; cadence : Z; known : list inventory }.

Definition item (s : series) (n : Z) : inventory := nth (Z.to_nat n) (known s) [].

(* By Newton's formula. *)
Definition term (s : series) (n : Z) : inventory :=
  if n <? onset s then item s n else
  let first := onset s + (n - onset s) mod cadence s in
  let q := (n - onset s) / cadence s in let pairs := q * (q - 1) / 2 in
  times (1 - q + pairs) (item s first) ++ times (q - 2 * pairs) (item s (first + cadence s)) ++
  times pairs (item s (first + 2 * cadence s)).

Definition is_proper (s : series) : bool := (0 <=? onset s) && (0 <? cadence s).

Lemma term_regular s weight : is_proper s = true -> is_regular (onset s) (cadence s) (fun n => worth weight (term s n)).
Proof.
  intros [_ ?%Z.ltb_lt]%andb_true_iff n late.
  set (first := onset s + (n - onset s) mod cadence s). set (k := (n - onset s) / cadence s).
  set (a := worth weight (item s first)). set (gain := worth weight (item s (first + cadence s)) - a).
  set (bend := worth weight (item s (first + 2 * cadence s)) - a - 2 * gain).
  exists (2 * a + 2 * k * gain + k * (k - 1) * bend), (2 * gain + (2 * k - 1) * bend), bend. intros q ?.
  unfold term. destruct (Z.ltb_spec (n + cadence s * q) (onset s)); [nia|].
  replace (n + _ - _) with (n - onset s + q * cadence s) by ring. rewrite Z.mod_add, Z.div_add by lia.
  fold first k. rewrite !worth_joined, !worth_times. set (pairs := _ / 2).
  assert (twice : 2 * pairs = (k + q) * (k + q - 1)).
  { unfold pairs. destruct (Z.Even_or_Odd (k + q)) as [[h ->]|[h ->]];
      [replace (2 * h * _) with (h * (2 * h - 1) * 2) by ring|replace ((2 * h + 1) * _) with (h * (2 * h + 1) * 2) by ring];
      rewrite Z.div_mul by easy; ring. }
  transitivity (2 * a + 2 * (k + q) * gain + 2 * pairs * bend); [unfold bend, gain, a|rewrite twice]; ring.
Qed.

(* Each digit leads from the upper series to the lower. *)
Definition check_link (up : level) (upper lower : series) : bool :=
  is_proper upper && is_proper lower && (onset lower <=? size up * onset upper) &&
  (size up * cadence upper mod cadence lower =? 0) &&
  all_between (fun n => let own := term upper n in
                 all_between (fun d => are_alike (descend up d own) (term lower (size up * n + d))) 0 (size up))
    0 (onset upper + 3 * cadence upper).

Lemma link_sound up upper lower n d : check_link up upper lower = true -> 0 <= n -> 0 <= d < size up ->
  alike (descend up d (term upper n)) (term lower (size up * n + d)).
Proof.
  unfold check_link. rewrite !andb_true_iff, Z.leb_le, Z.eqb_eq.
  intros [[[[above below] ?] multiple] all] positive digit weight.
  pose proof above as [?%Z.leb_le ?%Z.ltb_lt]%andb_true_iff. pose proof below as [_ ?%Z.ltb_lt]%andb_true_iff.
  apply Z.div_exact in multiple; [|lia].
  enough (1 * worth (fun kind => sum weight (row_of up d kind)) (term upper n) +
          -1 * worth weight (term lower (size up * n + d)) + 0 = 0) by (rewrite worth_descend; lia).
  revert n positive. apply regular_zero with (from := onset upper) (period := cadence upper); [easy|easy| |].
  - apply regular_sum; [now apply term_regular|].
    eapply (regular_sampled _ _ _ _ _ _ _ _ (term_regular lower weight below)); [lia| |lia|exact multiple].
    apply Z.div_pos; nia.
  - intros n early. apply (all_between_sound _ _ _ _ all) in early.
    apply (all_between_sound _ _ _ _ early), are_alike_sound in digit. rewrite <- digit, worth_descend. lia.
Qed.

(* There is a series below each level, and one above the last. *)
Fixpoint check_links (levels : list level) (lower : series) (between : list series) (top : series) : bool :=
  match levels with
  | [] => false
  | [up] => check_link up top lower
  | up :: rest => check_link up (hd top between) lower && check_links rest (hd top between) (tl between) top
  end.

Lemma links_sound top step levels : 0 <= step -> forall lower between n,
  check_links levels lower between top = true -> 0 <= n < span levels ->
  alike (follow levels n (term top step)) (term lower (step * span levels + n)).
Proof.
  intros positive. induction levels as [|up levels IH]; [easy|].
  intros lower between n checked (digit & rest & parts)%digits_of weight.
  assert (exists upper, check_link up upper lower = true /\
            alike (follow levels (n / size up) (term top step)) (term upper (step * span levels + n / size up)))
    as (upper & link & same).
  { destruct levels; [exists top|exists (hd top between)].
    - change (span []) with 1 in *. now replace (step * 1 + _) with step by lia.
    - apply andb_true_iff in checked as [? ?]. eauto. }
  cbn [follow]. rewrite tidy_alike, worth_descend, same, <- worth_descend, (link_sound _ _ _ _ _ link), span_cons by nia.
  do 2 f_equal. lia.
Qed.

Record regularity := { of_cells : series; of_tiles : list series; of_labels : series; of_cycle : list series }.

Definition population_by (all : regularity) (t : Z) : Z := worth is_live_kind (term (of_cells all) t).

Definition check_regularity (c : counted) (all : regularity) : bool :=
  are_alike (at_first c) (term (of_labels all) 0) && is_proper (of_cells all) && (0 <? span (tile_levels c)) &&
  check_links (cycle_levels c) (of_labels all) (of_cycle all) (of_labels all) &&
  check_links (tile_levels c) (of_cells all) (of_tiles all) (of_labels all).

(* That u p(t) + v p(t + period) + w p(t + 2 period) is constant. *)
Definition check_law (all : regularity) (from period u v w constant : Z) : bool :=
  let p := population_by all in
  (0 <=? from) && (0 <=? period) &&
  all_between (fun t => u * p t + v * p (t + period) + w * p (t + 2 * period) =? constant)
    from (Z.max from (onset (of_cells all)) + 3 * cadence (of_cells all)).

Section Soundness.
  Variables (r : rule) (cells : list (Z * Z)) (x y : Z) (c : counted) (all : regularity).
  Hypotheses (cycles : check_cycle r cells x y c = true) (regular : check_regularity c all = true).

  Lemma every_population t : 0 <= t -> exactly (population_by all t) (after r t (pattern_of cells)).
  Proof.
    unfold check_regularity in regular. rewrite !andb_true_iff, Z.ltb_lt in regular.
    destruct regular as [[[[first%are_alike_sound _] positive] around] down].
    assert (steps : forall n, 0 <= n -> is_at r cells x y c n (term (of_labels all) n)).
    { intros n natural. pattern n. apply Zlt_0_ind; [|easy]. clear n natural. intros n IH natural.
      destruct (Z.eq_dec n 0) as [->|]; [now apply (is_at_alike _ _ _ _ _ _ _ _ first), is_at_first|].
      pose proof (cycle_grows _ _ _ _ _ cycles). set (base := span (cycle_levels c)) in *.
      assert (digit : 0 <= n mod base < base) by (apply Z.mod_pos_bound; lia).
      assert (0 <= n / base < n) by (split; [apply Z.div_pos|apply Z.div_lt]; lia).
      rewrite (Z.div_mod n base), Z.mul_comm by lia.
      eapply is_at_alike; [eapply links_sound; [|exact around|]; easy|].
      now apply (is_at_later _ _ _ _ _ cycles _ _ 1), IH. }
    intros natural. apply tells_cells. set (base := span (tile_levels c)) in *.
    pose proof (Z.mod_pos_bound t _ positive). assert (0 <= t / base) by now apply Z.div_pos.
    rewrite (Z.div_mod t base), Z.mul_comm by lia.
    eapply tells_alike; [eapply links_sound; [|exact down|]; easy|].
    now apply tells_follow, (is_at_cells _ _ _ _ _ cycles), steps.
  Qed.

  Theorem law_sound from period u v w constant : check_law all from period u v w constant = true ->
    forall t, from <= t -> exists a b d,
      exactly a (after r t (pattern_of cells)) /\ exactly b (after r (t + period) (pattern_of cells)) /\
      exactly d (after r (t + 2 * period) (pattern_of cells)) /\ u * a + v * b + w * d = constant.
  Proof.
    intros [[?%Z.leb_le ?%Z.leb_le]%andb_true_iff early]%andb_true_iff t late. set (p := population_by all) in *.
    exists (p t), (p (t + period)), (p (t + 2 * period)). do 3 (split; [apply every_population; lia|]).
    assert (proper : is_proper (of_cells all) = true) by (unfold check_regularity in regular; now rewrite !andb_true_iff in regular).
    pose proof proper as [_ ?%Z.ltb_lt]%andb_true_iff. set (later := Z.max from _) in *.
    assert (shifted : forall d, 0 <= d -> is_regular later (cadence (of_cells all)) (fun t => p (1 * t + d))).
    { intros. apply (regular_sampled _ _ _ _ _ _ _ 1 (term_regular _ _ proper)); lia. }
    enough (1 * (u * p (1 * t + 0) + v * p (1 * t + period) + 0) + w * p (1 * t + 2 * period) + - constant = 0) as zero
      by (rewrite !Z.mul_1_l, !Z.add_0_r in zero; lia).
    revert t late. apply regular_zero with (from := later) (period := cadence (of_cells all)); [easy|lia| |].
    - repeat apply regular_sum; apply shifted; lia.
    - intros t ?%(all_between_sound _ _ _ _ early)%Z.eqb_eq. rewrite !Z.mul_1_l, !Z.add_0_r. lia.
  Qed.

  Corollary first_order_law from period gain : check_law all from period (-1) 1 0 gain = true ->
    forall t, from <= t -> exists n,
      exactly n (after r t (pattern_of cells)) /\ exactly (n + gain) (after r (t + period) (pattern_of cells)).
  Proof.
    intros checked t (a & b & d & ? & ? & _ & ?)%(law_sound _ _ _ _ _ _ checked). exists a.
    now replace (a + gain) with b by lia.
  Qed.

  Corollary second_order_law from period rise : check_law all from period 1 (-2) 1 rise = true ->
    forall t, from <= t -> exists n gain,
      exactly n (after r t (pattern_of cells)) /\ exactly (n + gain) (after r (t + period) (pattern_of cells)) /\
      exactly (n + gain + (gain + rise)) (after r (t + 2 * period) (pattern_of cells)).
  Proof.
    intros checked t (a & b & d & ? & ? & ? & ?)%(law_sound _ _ _ _ _ _ checked). exists a, (b - a).
    replace (a + (b - a)) with b by ring. now replace (b + _) with d by lia.
  Qed.
End Soundness.
