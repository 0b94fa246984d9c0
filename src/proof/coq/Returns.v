(* A sawtooth's returns. If appending some digits to a step leaves its inventory as it is, then so does
   appending them again. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds Quarters Inventories Cycles.

Fixpoint enough_turns (fuel : nat) (base n : Z) : nat :=
  match fuel with O => O | S less => if n <? 1 then O else S (enough_turns less base (n / base)) end.

(* So many turns of the cycle have room for the digits of n. *)
Definition turns_for (c : counted) (n : Z) : list level :=
  turns c (enough_turns (S (Z.to_nat (Z.log2 n))) (span (cycle_levels c)) n).

Definition is_within (levels : list level) (n : Z) : bool := (0 <=? n) && (n <? span levels).

(* The population at a time within a step of `fine` turns, whose inventory is given. *)
Definition population_within (c : counted) (fine : list level) (time : Z) (items : inventory) : Z :=
  let own := span (tile_levels c) in
  worth is_live_kind (follow (tile_levels c) (time mod own) (follow fine (time / own) items)).

Definition check_once (c : counted) (t n : Z) : bool :=
  let step := t / span (tile_levels c) in let fine := turns_for c step in
  is_within fine step && (population_within c fine t (at_first c) =? n).

(* For t and then factor * t + plus, where the digits that repeat are those of t / unit. *)
Definition check_loop (c : counted) (unit factor plus t n : Z) : bool :=
  let fine := turns_for c (unit / span (tile_levels c) - 1) in
  let step := t / unit in let offset := t mod unit in
  let digits := (factor * t + plus) / unit - factor * step in let loop := turns_for c (factor - 1) in
  let items := follow (turns_for c step) step (at_first c) in
  (unit =? span fine * span (tile_levels c)) && (0 <? unit) && (factor =? span loop) &&
  ((factor * t + plus) mod unit =? offset) && is_within (turns_for c step) step && is_within loop digits &&
  are_alike (follow loop digits items) items && (population_within c fine offset items =? n).

(* The first returns are checked one by one, and the next `teeth` as loops. *)
Definition check_returns (c : counted) (n first factor plus unit : Z) (early teeth : nat) : bool :=
  let time k := Nat.iter k (fun t => factor * t + plus) in
  (0 <? span (tile_levels c)) && (0 <? teeth)%nat &&
  forallb (fun k => check_once c (time k first) n) (seq 0 early) &&
  forallb (fun k => check_loop c unit (factor ^ Z.of_nat teeth) (time teeth 0) (time k first) n) (seq early teeth).

Lemma iterate_twice {A} (f : A -> A) m n a : Nat.iter (m + n) f a = Nat.iter m f (Nat.iter n f a).
Proof. induction m; simpl; congruence. Qed.

Section Soundness.
  Variables (r : rule) (cells : list (Z * Z)) (x y : Z) (c : counted).
  Hypothesis cycles : check_cycle r cells x y c = true.

  Lemma within_sound step items k time : 0 < span (tile_levels c) ->
    0 <= time / span (tile_levels c) < span (turns_for c k) -> is_at r cells x y c step items ->
    exactly (population_within c (turns_for c k) time items)
      (after r (step * (span (turns_for c k) * span (tile_levels c)) + time) (pattern_of cells)).
  Proof.
    intros positive range own%(is_at_later _ _ _ _ _ cycles _ _ _ _ range)%(is_at_cells _ _ _ _ _ cycles).
    apply (tells_follow _ _ _ _ _ _ _ (Z.mod_pos_bound time _ positive)), tells_cells in own.
    fold (turns_for c k) in own. rewrite (Z.div_mod time (span (tile_levels c))) at 2 by lia.
    now match goal with own : exactly _ (after r ?t _) |- exactly _ (after r ?u _) => replace u with t by ring end.
  Qed.

  Lemma loop_sound unit factor plus t n : 0 < span (tile_levels c) -> check_loop c unit factor plus t n = true ->
    forall k, exactly n (after r (Nat.iter k (fun t => factor * t + plus) t) (pattern_of cells)).
  Proof.
    intros positive. unfold check_loop, is_within. rewrite !andb_true_iff, !Z.eqb_eq, !Z.leb_le, !Z.ltb_lt.
    set (items := follow _ _ (at_first c)). set (digits := _ - factor * _).
    intros [[[[[[[whole large] power] same] first] later] loops%are_alike_sound] <-] k.
    assert (exists step, Nat.iter k (fun t => factor * t + plus) t = step * unit + t mod unit /\ is_at r cells x y c step items)
      as (step & -> & own).
    { pose proof (Z.div_mod t unit). induction k as [|k (step & time & own)].
      - exists (t / unit). split; [simpl; lia|]. now apply (is_at_later _ _ _ _ _ cycles 0), is_at_first.
      - exists (step * factor + digits). split.
        + simpl. rewrite time. pose proof (Z.div_mod (factor * t + plus) unit) as next. rewrite same in next.
          unfold digits. clear - H next large. nia.
        + apply (is_at_alike _ _ _ _ _ _ _ _ loops). rewrite power at 1. now apply is_at_later. }
    replace (step * unit) with (step * (span (turns_for c (unit / span (tile_levels c) - 1)) * span (tile_levels c))) by congruence.
    apply within_sound; [easy| |easy]. pose proof (Z.mod_pos_bound t _ large).
    split; [apply Z.div_pos|apply Z.div_lt_upper_bound]; lia.
  Qed.

  Theorem returns_sound n first factor plus unit early teeth :
    check_returns c n first factor plus unit early teeth = true ->
    forall k : nat, exactly n (after r (Nat.iter k (fun t => factor * t + plus) first) (pattern_of cells)).
  Proof.
    unfold check_returns. rewrite !andb_true_iff, !forallb_forall, Z.ltb_lt, Nat.ltb_lt.
    set (next := fun t => factor * t + plus). intros [[[positive some] singles] loops] k.
    destruct (Nat.lt_ge_cases k early).
    - assert (In k (seq 0 early)) as [[?%Z.leb_le ?%Z.ltb_lt]%andb_true_iff <-%Z.eqb_eq]%singles%andb_true_iff by (apply in_seq; lia).
      now apply (within_sound 0); [..|apply is_at_first].
    - pose proof (Nat.mod_upper_bound (k - early) teeth). pose proof (Nat.div_mod (k - early) teeth).
      assert (In (early + (k - early) mod teeth)%nat (seq early teeth)) as own%loops by (apply in_seq; lia).
      replace k with ((k - early) / teeth * teeth + (early + (k - early) mod teeth))%nat by lia.
      rewrite iterate_twice. generalize (loop_sound _ _ _ _ _ positive own ((k - early) / teeth)%nat).
      assert (round : forall m t, Nat.iter m next t = factor ^ Z.of_nat m * t + Nat.iter m next 0).
      { induction m as [|m IH]; intros t; [change (t = 1 * t + 0); ring|].
        change (next (Nat.iter m next t) = factor ^ Z.of_nat (S m) * t + next (Nat.iter m next 0)).
        rewrite IH, Nat2Z.inj_succ, Z.pow_succ_r by lia. unfold next. ring. }
      enough (forall j t, Nat.iter j (fun t => factor ^ Z.of_nat teeth * t + Nat.iter teeth next 0) t = Nat.iter (j * teeth) next t) as -> by easy.
      induction j as [|j IH]; [easy|]. intros t. cbn [Nat.mul]. now rewrite iterate_twice, <- IH, (round teeth (Nat.iter j _ t)).
  Qed.
End Soundness.
