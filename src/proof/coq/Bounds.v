(* Bounds for every generation, from a vector over the kinds that no turn of the cycle multiplies by
   more, or by less, than some rate. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds Fill Quarters Inventories Cycles.

Definition entry (vector : table Z) (kind : label) : Z :=
  match kind, find vector [kind] with
  | empty, _ | _, None => 0
  | _, Some n => n
  end.

Definition extreme (pick : Z -> Z -> Z) (f : nat -> Z) (count : nat) : Z :=
  fold_right (fun d => pick (f d)) (f O) (seq 0 count).

(* The greatest or least sum that any digit gives each kind of a level. *)
Definition through (pick : Z -> Z -> Z) (vector : table Z) (up : level) : table Z :=
  map_table (fun own => extreme pick (fun d => sum (entry vector) (nth d own [])) (factor up)) (rows up).

Lemma entry_through pick vector up kind : (forall n, pick n n = n) ->
  entry (through pick vector up) kind = extreme pick (fun d => sum (entry vector) (nth d (rows_of up kind) [])) (factor up).
Proof.
  intros same. unfold entry at 1, rows_of, through.
  assert (none : 0 = extreme pick (fun d => sum (entry vector) (nth d [] [])) (factor up)).
  { unfold extreme. induction (seq _ _) as [|[] ? IH]; [easy|..]; cbn [fold_right]; now rewrite <- IH, same. }
  destruct kind; [rewrite find_map; now destruct (find _ _)..|easy].
Qed.

(* With a sign of 1 this is about upper bounds, and with -1 about lower ones. *)
Definition picker (sign : Z) : Z -> Z -> Z := if sign =? 1 then Z.max else Z.min.

Lemma through_bounds sign vector (up : level) kind digit : sign = 1 \/ sign = -1 -> 0 <= digit < size up ->
  sign * sum (entry vector) (row_of up digit kind) <= sign * entry (through (picker sign) vector up) kind.
Proof.
  intros signed range. rewrite entry_through by (destruct signed; subst; cbn; lia). unfold extreme, row_of.
  assert (among : In (Z.to_nat digit) (seq 0 (factor up))) by (apply in_seq; unfold size in range; lia).
  induction (seq _ _) as [|d rest IH]; [easy|]. cbn [fold_right].
  destruct among as [->|own%IH], signed; subst; cbn [picker Z.eqb Pos.eqb] in *; lia.
Qed.

Definition is_natural (items : inventory) : Prop := Forall (fun '(_, n) => 0 <= n) items.

(* As [follow], but never computed. *)
Fixpoint spelt_out (levels : list level) (n : Z) (items : inventory) : inventory :=
  match levels with
  | [] => items
  | up :: rest => descend up (n mod size up) (spelt_out rest (n / size up) items)
  end.

Lemma spelt_alike levels items : forall n, alike (follow levels n items) (spelt_out levels n items).
Proof. induction levels as [|up levels IH]; [easy|]. intros n weight. cbn [follow spelt_out]. now rewrite tidy_alike, !worth_descend, IH. Qed.

Lemma spelt_natural levels items : is_natural items -> forall n, is_natural (spelt_out levels n items).
Proof.
  intros first. induction levels as [|up levels IH]; [easy|]. intros n. apply Forall_flat_map.
  eapply Forall_impl; [|apply IH]. intros [] ?. now apply Forall_map, Forall_forall.
Qed.

Lemma worth_compared a b u v items : is_natural items -> (forall kind, a * u kind <= b * v kind) ->
  a * worth u items <= b * worth v items.
Proof. intros natural each. unfold worth. induction natural as [|[kind n]]; cbn [sum]; [|specialize (each kind)]; nia. Qed.

Definition raise_by (sign : Z) (levels : list level) (vector : table Z) : table Z := fold_left (through (picker sign)) levels vector.

Lemma raise_bounds sign items levels : sign = 1 \/ sign = -1 -> is_natural items -> forall vector n, 0 <= n < span levels ->
  sign * worth (entry vector) (spelt_out levels n items) <= sign * worth (entry (raise_by sign levels vector)) items.
Proof.
  intros signed natural. induction levels as [|up levels IH]; [easy|]. intros vector n (digit & rest & _)%digits_of.
  etransitivity; [|apply (IH _ _ rest)]. cbn [spelt_out]. rewrite worth_descend.
  apply worth_compared; [now apply spelt_natural|]. intros. now apply through_bounds.
Qed.

(* That a * u <= b * v for every kind. *)
Definition is_below (a : Z) (u : table Z) (b : Z) (v : table Z) : bool :=
  let test key (_ : Z) := a * entry u (hd empty key) <=? b * entry v (hd empty key) in
  all_entries test u && all_entries test v.

Lemma is_below_sound a u b v : is_below a u b v = true -> forall kind, a * entry u kind <= b * entry v kind.
Proof.
  intros [first second]%andb_true_iff kind.
  destruct (find u [kind]) eqn:one; [now apply (find_all _ _ _ _ first), Z.leb_le in one|].
  destruct (find v [kind]) eqn:other; [now apply (find_all _ _ _ _ second), Z.leb_le in other|].
  unfold entry. destruct kind; [unfold label in *; rewrite one, other..|]; lia.
Qed.

Definition live_cells : table Z := Leaf seed [] [seed] 1.

Lemma live_entries items : worth is_live_kind items = worth (entry live_cells) items.
Proof. apply sum_equal. now intros [[[]|[]|] n]. Qed.

Lemma exactly_once p m n : exactly m p -> exactly n p -> m = n.
Proof.
  intros (one & ? & -> & first) (other & ? & -> & second). f_equal.
  apply Nat.le_antisymm; (apply NoDup_incl_length; [easy|]); intros []; now rewrite first, second.
Qed.

(* A cell has nine possible children. *)
Lemma rises_slowly r p m t : is_quiet r = true -> exactly m p -> forall n, exactly n (generation r t p) ->
  n <= 9 ^ Z.of_nat t * m.
Proof.
  intros quiet (old & _ & -> & is_old) n (new & distinct & -> & is_new).
  assert (exists near, Z.of_nat (length near) = 9 ^ Z.of_nat t * Z.of_nat (length old) /\
            forall x y, generation r t p x y = true -> In (x, y) near) as (near & <- & within).
  { clear is_new. induction t as [|t (near & count & within)]; [exists old; split; [cbn [Z.of_nat]; lia|apply is_old]|].
    exists (flat_map (fun '(x, y) => list_prod [x - 1; x; x + 1] [y - 1; y; y + 1]) near). split.
    - rewrite Nat2Z.inj_succ, Z.pow_succ_r, <- Z.mul_assoc, <- count by lia. clear.
      induction near as [|[] ? IH]; [easy|]. cbn [flat_map]. rewrite joined_length, Nat2Z.inj_add, IH. cbn [length list_prod map app]. lia.
    - intros x y (a & b & ?%within & ? & ?)%(has_ancestor r (generation r t p) x y 1 quiet Z.le_0_1).
      apply in_flat_map. exists (a, b). split; [easy|]. apply in_prod; cbn [In]; lia. }
  apply Nat2Z.inj_le, NoDup_incl_length; [easy|]. now intros [] ?%is_new%within.
Qed.

Definition check_upper (c : counted) (vector : table Z) (base rate unit : Z) : bool :=
  let own := span (tile_levels c) in
  (base =? span (cycle_levels c)) && (0 <? rate) && (0 <? unit) && (0 <? own) &&
  is_below 1 (raise_by 1 (tile_levels c) live_cells) (own * own) vector &&
  is_below unit (raise_by 1 (cycle_levels c) vector) rate vector.

Definition at_digit_zero (levels : list level) (vector : table Z) : table Z := fold_left (through (fun _ first => first)) levels vector.

Lemma digit_zero_sound items levels : forall vector,
  worth (entry vector) (spelt_out levels 0 items) = worth (entry (at_digit_zero levels vector)) items.
Proof.
  induction levels as [|up levels IH]; [easy|]. intros vector. cbn [spelt_out at_digit_zero fold_left].
  fold (at_digit_zero levels). rewrite Zmod_0_l, Zdiv_0_l, worth_descend, <- IH. apply sum_equal. intros [kind n].
  rewrite entry_through by easy. unfold extreme. now induction (seq _ _).
Qed.

(* So many turns lead from any first digit to a kind that the vector counts. *)
Definition warm_up : nat := 16.

Definition check_lower (c : counted) (vector : table Z) (base rate unit : Z) : bool :=
  let early := raise_by (-1) (turns c warm_up) vector in
  (base =? span (cycle_levels c)) && (0 <? unit) && (unit <=? rate) && (0 <? span (tile_levels c)) &&
  is_below 1 vector (2 ^ 40) (at_digit_zero (tile_levels c) live_cells) &&
  is_below rate vector unit (raise_by (-1) (cycle_levels c) vector) &&
  forallb (fun n => 1 <=? worth (entry early) (follow (cycle_levels c) (Z.of_nat n) (at_first c))) (seq 1 (Z.to_nat (base - 1))).

Section Soundness.
  Variables (r : rule) (cells : list (Z * Z)) (x y : Z) (c : counted).
  Hypothesis cycles : check_cycle r cells x y c = true.

  Lemma turns_span k : span (turns c k) = span (cycle_levels c) ^ Z.of_nat k.
  Proof.
    induction k as [|k IH]; [easy|]. rewrite Nat2Z.inj_succ, Z.pow_succ_r, <- IH by lia. cbn [turns].
    clear. induction (turns c k) as [|? ? IH]; [change (span []) with 1; cbn [app]; ring|]. cbn [app]. rewrite !span_cons, IH. ring.
  Qed.

  Lemma first_natural : is_natural (at_first c).
  Proof. now apply Forall_map, Forall_forall. Qed.

  Lemma is_at_spelt step items k n : 0 <= n < span (turns c k) -> is_at r cells x y c step items ->
    is_at r cells x y c (step * span (turns c k) + n) (spelt_out (turns c k) n items).
  Proof. intros. now apply (is_at_alike _ _ _ _ _ _ _ _ (spelt_alike _ _ _)), is_at_later. Qed.

  (* Any step that has k more digits than an earlier one is worth rate^k as much, at most or at least. *)
  Lemma every_turn sign vector rate unit : sign = 1 \/ sign = -1 -> 0 < rate -> 0 < unit ->
    (forall kind, sign * unit * entry (raise_by sign (cycle_levels c) vector) kind <= sign * rate * entry vector kind) ->
    forall k step items, is_natural items -> is_at r cells x y c (step / span (turns c k)) items ->
    exists later, is_natural later /\ is_at r cells x y c step later /\
      sign * unit ^ Z.of_nat k * worth (entry vector) later <= sign * rate ^ Z.of_nat k * worth (entry vector) items.
  Proof.
    intros signed ? ? each. pose proof (cycle_grows _ _ _ _ _ cycles). set (base := span (cycle_levels c)) in *.
    induction k as [|k IH]; intros step items natural own.
    { exists items. now rewrite Z.div_1_r in own. }
    assert (0 < unit ^ Z.of_nat k /\ 0 < base ^ Z.of_nat k) as [] by (split; apply Z.pow_pos_nonneg; lia).
    rewrite turns_span, Nat2Z.inj_succ, Z.pow_succ_r, <- Z.div_div in own by (fold base; lia).
    rewrite <- turns_span in own. apply IH in own as (middle & positive & own & bound); [|easy].
    assert (digit : 0 <= step mod base < base) by (apply Z.mod_pos_bound; lia).
    exists (spelt_out (cycle_levels c) (step mod base) middle). split; [now apply spelt_natural|]. split.
    - rewrite (Z.div_mod step base), Z.mul_comm at 1 by lia. now apply (is_at_spelt _ _ 1).
    - pose proof (raise_bounds sign _ _ signed positive vector _ digit) as first.
      pose proof (worth_compared _ _ _ _ _ positive each) as second. rewrite Nat2Z.inj_succ, !Z.pow_succ_r by lia.
      apply (Z.mul_le_mono_pos_l _ _ unit) in first; [|easy]. apply (Z.mul_le_mono_pos_l _ _ rate) in bound; [|easy].
      apply (Z.mul_le_mono_pos_l _ _ (unit ^ Z.of_nat k)) in first, second; [|easy..]. clear - first second bound. lia.
  Qed.

  Lemma population_in step items n : is_at r cells x y c step items -> 0 <= n < span (tile_levels c) ->
    exactly (worth (entry live_cells) (spelt_out (tile_levels c) n items))
      (after r (step * span (tile_levels c) + n) (pattern_of cells)).
  Proof.
    intros. rewrite <- live_entries, <- spelt_alike. now apply tells_cells, tells_follow, (is_at_cells _ _ _ _ _ cycles).
  Qed.

  Theorem upper_sound vector base rate unit : check_upper c vector base rate unit = true ->
    exists constant, forall (k : nat) t, 0 <= t < base ^ Z.of_nat k ->
      exists n, exactly n (after r t (pattern_of cells)) /\ n * unit ^ Z.of_nat k <= constant * rate ^ Z.of_nat k.
  Proof.
    unfold check_upper. rewrite !andb_true_iff, !Z.ltb_lt, Z.eqb_eq. set (own := span (tile_levels c)).
    intros [[[[[-> ?] ?] positive] first] each]. exists (own * own * worth (entry vector) (at_first c)). intros k t range.
    pose proof (Z.mod_pos_bound t _ positive) as rest. rewrite <- turns_span in range.
    destruct (every_turn 1 vector rate unit) with (k := k) (step := t / own) (items := at_first c)
      as (items & natural & at_step & bound); auto using first_natural.
    { intros kind. pose proof (is_below_sound _ _ _ _ each kind). lia. }
    { rewrite Z.div_small; [now apply is_at_first|]. split; [apply Z.div_pos|apply Z.div_lt_upper_bound]; nia. }
    eexists. split; [rewrite (Z.div_mod t own), Z.mul_comm at 1 by lia; now apply (population_in _ _ _ at_step rest)|].
    pose proof (raise_bounds 1 _ _ (or_introl eq_refl) natural live_cells _ rest) as one.
    pose proof (worth_compared _ _ _ _ _ natural (is_below_sound _ _ _ _ first)) as two.
    apply (Z.mul_le_mono_pos_l _ _ (unit ^ Z.of_nat k)) in one, two; [|apply Z.pow_pos_nonneg; lia..].
    apply (Z.mul_le_mono_pos_l _ _ (own * own)) in bound; [|nia]. clear - one two bound. lia.
  Qed.

  Lemma has_inventory step : 0 <= step -> exists items, is_at r cells x y c step items.
  Proof.
    intros natural. pose proof (cycle_grows _ _ _ _ _ cycles). eexists.
    apply (is_at_later _ _ _ _ _ cycles 0 (at_first c) (Z.to_nat step)); [|now apply is_at_first].
    rewrite turns_span, Z2Nat.id by easy. split; [easy|now apply Z.pow_gt_lin_r].
  Qed.

  Section Lower.
    Variables (vector : table Z) (base rate unit : Z).
    Hypothesis checked : check_lower c vector base rate unit = true.

    Ltac take_apart :=
      pose proof checked as conditions; unfold check_lower in conditions;
      rewrite !andb_true_iff, !Z.ltb_lt, Z.leb_le, Z.eqb_eq, forallb_forall in conditions;
      destruct conditions as [[[[[[is_base some] rises] positive] first] each] reached];
      pose proof (cycle_grows _ _ _ _ _ cycles) as grows; rewrite <- is_base in grows.

    Lemma later_steps k step items : is_natural items -> is_at r cells x y c (step / base ^ Z.of_nat k) items ->
      1 <= worth (entry vector) items -> exists later, is_natural later /\ is_at r cells x y c step later /\
        rate ^ Z.of_nat k <= unit ^ Z.of_nat k * worth (entry vector) later.
    Proof.
      take_apart. rewrite is_base, <- turns_span. intros natural own counted.
      apply (every_turn (-1) vector rate unit) in own as (later & ? & ? & bound); [|lia..| |easy].
      - exists later. do 2 (split; [easy|]). assert (power : 0 < rate ^ Z.of_nat k) by (apply Z.pow_pos_nonneg; lia).
        clear - bound counted power. nia.
      - intros kind. pose proof (is_below_sound _ _ _ _ each kind). lia.
    Qed.

    Lemma always_counted step : span (turns c warm_up) <= step ->
      exists items, is_natural items /\ is_at r cells x y c step items /\ 1 <= worth (entry vector) items.
    Proof.
      take_apart. assert (large : 0 < span (turns c warm_up)) by (rewrite turns_span; apply Z.pow_pos_nonneg; lia).
      generalize dependent warm_up. intros few reached large. set (least := span (turns c few)) in *.
      intros late. pattern step. apply (Zlt_lower_bound_ind _ least); [|easy]. clear step late. intros step IH late.
      destruct (Z.lt_ge_cases step (least * base)).
      - assert (digit : 1 <= step / least < base) by (split; [apply Z.div_le_lower_bound|apply Z.div_lt_upper_bound]; lia).
        assert (In (Z.to_nat (step / least)) (seq 1 (Z.to_nat (base - 1)))) as own%reached%Z.leb_le by (apply in_seq; lia).
        rewrite Z2Nat.id, spelt_alike in own by lia. pose proof (Z.mod_pos_bound step _ large) as rest.
        pose proof (spelt_natural (cycle_levels c) _ first_natural (step / least)) as natural.
        eexists. split; [apply (spelt_natural (turns c few) _ natural (step mod least))|]. split.
        + rewrite (Z.div_mod step least), Z.mul_comm at 1 by lia. apply is_at_spelt; [easy|].
          apply (is_at_spelt 0 _ 1); [cbn [turns app]; lia|now apply is_at_first].
        + pose proof (raise_bounds (-1) _ _ (or_intror eq_refl) natural vector _ rest). lia.
      - destruct (IH (step / base)) as (items & natural & own & counted).
        { split; [apply Z.div_le_lower_bound|apply Z.div_lt]; lia. }
        rewrite <- (Z.pow_1_r base) in own. apply (later_steps 1) in own as (later & ? & ? & bound); [|easy..].
        exists later. do 2 (split; [easy|]). rewrite !Z.pow_1_r in bound. clear - bound some rises. nia.
    Qed.

    (* A time is judged by the start of the next step, from which it cannot be far below. *)
    Theorem lower_sound : exists constant, forall (k : nat) t, constant * base ^ Z.of_nat k <= t ->
      exists n, exactly n (after r t (pattern_of cells)) /\ constant * n * unit ^ Z.of_nat k >= rate ^ Z.of_nat k.
    Proof.
      take_apart. clear reached. pose proof always_counted as counted. pose proof (span_natural (turns c warm_up)).
      generalize dependent (span (turns c warm_up)). intros least counted ?. set (own := span (tile_levels c)) in *.
      assert (0 < 9 ^ own) by (apply Z.pow_pos_nonneg; lia). exists (2 ^ 40 * 9 ^ own + own * least). intros k t late.
      assert (0 < base ^ Z.of_nat k /\ 0 < unit ^ Z.of_nat k) as [] by (split; apply Z.pow_pos_nonneg; lia).
      assert (far : 0 <= own * (least * base ^ Z.of_nat k) <= t) by nia.
      pose proof (Z.mod_pos_bound t _ positive) as rest. pose proof (Z.div_mod t own) as parts.
      assert (least * base ^ Z.of_nat k <= t / own) by now apply Z.div_le_lower_bound.
      destruct (has_inventory (t / own)) as (items & present); [nia|]. apply population_in with (2 := rest) in present.
      fold own in present. replace (_ + t mod own) with t in present by lia. eexists. split; [exact present|].
      set (n := worth _ _) in *. assert (0 <= n) by (destruct present as (? & _ & -> & _); lia). clearbody n.
      destruct (counted ((t / own + 1) / base ^ Z.of_nat k)) as (early & natural & next & one); [apply Z.div_le_lower_bound; lia|].
      apply later_steps in next as (later & natural' & next%(population_in _ _ 0) & bound); [|easy..].
      rewrite digit_zero_sound in next. fold own in next. replace (_ + 0) with (t + (own - t mod own)) in next by lia.
      rewrite <- after_after in next by lia. eapply rises_slowly in next; [| |exact present].
      2: { unfold check_cycle, check_start in cycles. now rewrite !andb_true_iff in cycles. }
      pose proof (worth_compared _ _ _ _ _ natural' (is_below_sound _ _ _ _ first)) as weighed.
      assert (9 ^ Z.of_nat (Z.to_nat (own - t mod own)) <= 9 ^ own) by (apply Z.pow_le_mono_r; lia).
      assert (enough : worth (entry vector) later <= (2 ^ 40 * 9 ^ own + own * least) * n) by nia.
      apply (Z.mul_le_mono_pos_l _ _ (unit ^ Z.of_nat k)) in enough; [|easy]. clear - enough bound. lia.
    Qed.
  End Lower.
End Soundness.

(* Not trusted. A line has a block's labels, and an entry for each of its quarters. *)
Definition vector_of (c : counted) (lines : list (list (list Z))) : table Z :=
  each (fun sofar line =>
    match find (label_names c) (block_key line), skipn 4 line with
    | Some (Four a b d e), [nw; ne; sw; se] => insert (insert (insert (insert sofar [a] nw) [b] ne) [d] sw) [e] se
    | _, _ => sofar
    end) lines Nothing.
