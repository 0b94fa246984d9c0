(* A pattern that returns. Each of its cells is looked up after one period, and there are no more. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds Quarters Inventories.

(* Whether a cell is alive t generations after a grid, from whose corner the place counts. The layers
   go from the top, and the grid is of the first one's labels. *)
Fixpoint is_alive (r : rule) (above : list layer) (own_half : Z) (g : grid label) (t x y : Z) : bool :=
  let column := (x - t) / (2 * own_half) in let row := (y - t) / (2 * own_half) in
  let x' := x - column * (2 * own_half) in let y' := y - row * (2 * own_half) in
  (0 <=? column) && (0 <=? row) &&
  match crop (Z.to_nat column) (Z.to_nat row) 2 g, above with
  | [[a; _]; _], [] =>
      match cells_of a with
      | Some (nw, ne, sw, se) => (t =? 0) && if y' =? 0 then if x' =? 0 then nw else (x' =? 1) && ne
                                             else (y' =? 1) && if x' =? 0 then sw else (x' =? 1) && se
      | None => false
      end
  | [[a; b]; [c; d]], up :: lower =>
      let lower_half := own_half / size up in
      let steps := t / lower_half in let gone := steps * lower_half in
      let below := match lower with [] => cell_result r | next :: _ => look_up (blocks next) end in
      is_alive r lower lower_half (run below (Z.to_nat steps) (joined up a b c d)) (t mod lower_half) (x' - gone) (y' - gone)
  | _, _ => false
  end.

Lemma check_tower_last r layers up : forall s, sound r s -> check_tower (result s) (layers ++ [up]) = true ->
  check_tower (result s) layers = true /\ check_layer (result (tower s layers)) up = true.
Proof.
  induction layers as [|first layers IH]; intros s good [own rest]%andb_true_iff; [easy|].
  apply (IH (lift s first)) in rest; [|now apply lift_sound]. split; [|easy]. now apply andb_true_iff.
Qed.

Lemma is_alive_sound r above : check_tower (cell_result r) (rev above) = true ->
  let s := tower (cell_stage r) (rev above) in forall p g x0 y0 t x y, 0 <= t ->
  across (shows s p) (side s) x0 y0 g -> is_alive r above (half s) g t x y = true ->
  after r t p (x0 + x) (y0 + y) = true.
Proof.
  induction above as [|up lower IH]; intros checked s p g x0 y0 t x y positive shown; cbn [is_alive]; fold (side s);
    set (column := (x - t) / side s); set (row := (y - t) / side s);
    intros [[?%Z.leb_le ?%Z.leb_le]%andb_true_iff alive]%andb_true_iff;
    apply (across_crop _ _ (Z.to_nat column) (Z.to_nat row) 2) in shown; rewrite !Z2Nat.id in shown by easy;
    replace (x0 + x) with (x0 + column * side s + (x - column * side s)) by ring;
    replace (y0 + y) with (y0 + row * side s + (y - row * side s)) by ring;
    generalize dependent (x0 + column * side s); generalize dependent (y0 + row * side s);
    generalize dependent (x - column * side s); generalize dependent (y - row * side s);
    intros y' x' alive top left shown; destruct (crop _ _ 2 g) as [|[|a [|b [|]]] [|[|c [|d [|]]] [|]]]; try easy.
  1-4: destruct shown as [[own _] _]; cbn [s tower rev fold_left shows cell_stage] in own;
    (destruct (cells_of a); [subst|easy]); apply andb_true_iff in alive as [->%Z.eqb_eq alive];
    destruct (Z.eqb_spec y' 0), (Z.eqb_spec y' 1), (Z.eqb_spec x' 0), (Z.eqb_spec x' 1); subst; now rewrite ?Z.add_0_r.
  apply (check_tower_last r _ _ (cell_stage r) (cell_stage_sound r)) in checked as [checked layered].
  set (below := tower (cell_stage r) (rev lower)) in *.
  assert (good : sound r below) by now apply tower_sound; [apply cell_stage_sound|].
  assert (same : s = lift below up) by (unfold s, tower; cbn [rev]; now rewrite fold_left_app).
  clearbody column row s. subst s. pose proof (half_positive _ _ good).
  assert (0 < size up) by (unfold check_layer, size in *; rewrite !andb_true_iff, Nat.ltb_lt in layered; lia).
  change (half (lift below up)) with (size up * half below) in alive. rewrite (Z.mul_comm (size up)), Z.div_mul in alive by lia.
  replace (match lower with [] => _ | _ => _ end) with (result below) in alive
    by (unfold below, tower; destruct lower; cbn [rev]; now rewrite ?fold_left_app).
  destruct shown as ((nw & ne & _) & (sw & se & _) & _).
  pose proof (run_sound r _ _ _ _ _ (Z.to_nat (t / half below)) good (joined_sound below up layered p _ _ a b c d nw ne sw se)) as later.
  assert (0 <= t / half below) by now apply Z.div_pos. cbv zeta in later. rewrite Z2Nat.id in later by easy.
  assert (0 <= t mod half below) by now apply Z.mod_pos_bound.
  eapply (IH checked) in alive; [|easy|exact later]. rewrite after_after in alive by nia.
  rewrite <- alive. f_equal; [rewrite Z.mul_comm; apply Z.div_mod; lia|ring..].
Qed.

Definition check_return (r : rule) (cells : list (Z * Z)) (x y : Z) (levels : list level) (period dx dy n : Z) : bool :=
  let above := rev (layers levels) in let own_half := span levels in
  has_population levels 0 n && has_population levels period n &&
  forallb (fun '(cx, cy) => is_alive r above own_half first_grid period
                              (cx + dx - (x - 2 * own_half)) (cy + dy - (y - 2 * own_half))) cells.

Lemma generation_moved r p q dx dy : (forall x y, q (x + dx) (y + dy) = p x y) ->
  forall t x y, generation r t q (x + dx) (y + dy) = generation r t p x y.
Proof.
  intros moved. induction t as [|t IH]; [easy|]. intros x y. cbn [generation]. unfold next. rewrite <- !IH.
  now rewrite !(Z.add_shuffle0 _ 1), !Z.add_sub_swap.
Qed.

Theorem return_sound r cells x y levels period dx dy n :
  check_start r cells x y levels = true -> check_return r cells x y levels period dx dy n = true ->
  forall t cx cy, 0 <= t ->
    after r (t + period) (pattern_of cells) (cx + dx) (cy + dy) = after r t (pattern_of cells) cx cy.
Proof.
  intros started [[first later]%andb_true_iff alive]%andb_true_iff t cx cy positive.
  assert (0 <= period) by (unfold has_population in later; rewrite !andb_true_iff, Z.leb_le in later; easy).
  rewrite (Z.add_comm t), <- after_after by easy. apply generation_moved. clear t cx cy positive.
  apply (population_sound_at _ _ _ _ _ _ _ started) in first as (old & distinct & -> & is_old), later as (new & _ & same & is_new).
  assert (kept : forall cx cy, pattern_of cells cx cy = true -> after r period (pattern_of cells) (cx + dx) (cy + dy) = true).
  { intros cx cy ([a b] & own & [<-%Z.eqb_eq <-%Z.eqb_eq]%andb_true_iff)%existsb_exists.
    rewrite forallb_forall in alive. apply alive in own.
    destruct (start_sound _ _ _ _ _ started) as (_ & good%exact_sound & alone & _).
    apply (first_grid_shown r _ _ _ _ good) in alone.
    pose proof (stack_half (counted_cells r) levels) as large. rewrite Z.mul_1_r in large.
    rewrite <- large in own. rewrite stack_stage, <- (rev_involutive (layers levels)) in alone.
    rewrite stack_stage in own. rewrite <- (rev_involutive (layers levels)) in own at 2 3 4.
    eapply is_alive_sound in own; [| |easy|exact alone].
    - rewrite <- own. unfold side. cbn [fst snd]. f_equal; ring.
    - rewrite rev_involutive. unfold check_start in started. now rewrite !andb_true_iff in started. }
  set (move := fun '(cx, cy) => (cx + dx, cy + dy)).
  assert (all : incl new (map move old)).
  { apply NoDup_length_incl.
    - apply (NoDup_map_inv (fun '(cx, cy) => (cx - dx, cy - dy))). rewrite map_map, (map_ext _ id), map_id; [easy|].
      intros []. cbn. unfold id. f_equal; ring.
    - replace (length (map move old)) with (length old) by (clear; induction old; simpl; auto). lia.
    - intros ? ([] & <- & ?%is_old)%in_map_iff. now apply is_new, kept. }
  intros cx cy. apply eq_true_iff_eq. split; [|apply kept].
  intros later%is_new%all%in_map_iff. destruct later as ([a b] & [=] & own%is_old). rewrite <- own. change (after r 0 ?p) with p. f_equal; lia.
Qed.
