(* A *cycle* of levels leads from the top of a tower to the same labels and kinds. So it can be stacked
   any number of times, and one inventory holds for a step at every scale. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds Quarters Inventories.

(* Both lists end in a level with the labels' blocks and names. *)
Record counted := {
  lower_levels : list level; label_images : table (grid label); label_rows : table (list (list label));
  label_results : table label; label_names : table (four label);
  inner_levels : list level; outer_factor : nat; outer_images : table (grid label); outer_rows : table (list (list label))
}.

Definition tile_levels (c : counted) : list level :=
  lower_levels c ++ [Build_level (Build_layer 1 (label_images c) (label_results c)) (label_names c) (label_rows c)].

Definition cycle_levels (c : counted) : list level :=
  inner_levels c ++ [Build_level (Build_layer (outer_factor c) (outer_images c) (label_results c)) (label_names c) (outer_rows c)].

Fixpoint turns (c : counted) (n : nat) : list level :=
  match n with O => [] | S fewer => turns c fewer ++ cycle_levels c end.

Definition at_first (c : counted) : inventory := first_inventory (kinds_in (label_names c)).

Definition check_cycle (r : rule) (cells : list (Z * Z)) (x y : Z) (c : counted) : bool :=
  check_start r cells x y (tile_levels c) &&
  check_tower (look_up (label_results c)) (layers (cycle_levels c)) &&
  check_counters (look_up (label_results c)) (kinds_in (label_names c)) (cycle_levels c) &&
  forallb keeps_seed (layers (cycle_levels c)) && (1 <? span (cycle_levels c)).

Lemma stack_joined s first second : stack s (first ++ second) = stack (stack s first) second.
Proof. apply fold_left_app. Qed.

Section Cycling.
  Variables (r : rule) (cells : list (Z * Z)) (x y : Z) (c : counted).
  Hypothesis accepted : check_cycle r cells x y c = true.

  Definition is_labelled (s : counted_stage) : Prop :=
    exact r s /\ is_alone s (pattern_of cells) x y /\
    result s = look_up (label_results c) /\ kinds s = kinds_in (label_names c).

  Lemma cycle_grows : 1 < span (cycle_levels c).
  Proof. pose proof accepted as [_ ?%Z.ltb_lt]%andb_true_iff. easy. Qed.

  Lemma tiles_labelled : is_labelled (stack (counted_cells r) (tile_levels c)).
  Proof.
    unfold check_cycle in accepted. rewrite !andb_true_iff in accepted.
    destruct accepted as [[[[(_ & ? & ? & _)%start_sound _] _] _] _].
    split; [easy|]. split; [easy|]. unfold tile_levels. now rewrite stack_joined.
  Qed.

  Lemma turns_labelled s n : is_labelled s -> is_labelled (stack s (turns c n)).
  Proof.
    intros first. induction n as [|n (good & alone & results & named)]; [easy|].
    unfold check_cycle in accepted. rewrite !andb_true_iff, <- results, <- named in accepted.
    cbn [turns]. rewrite stack_joined. split; [now apply stack_exact|]. split.
    - rewrite stack_stage. now apply (tower_alone r); [apply good|..].
    - unfold cycle_levels. now rewrite stack_joined.
  Qed.

  Definition is_at (step : Z) (items : inventory) : Prop :=
    forall s, is_labelled s -> tells r (pattern_of cells) s step items.

  Lemma is_at_first : is_at 0 (at_first c).
  Proof.
    unfold check_cycle in accepted. rewrite !andb_true_iff in accepted.
    destruct accepted as [[[[(? & _ & _ & known)%start_sound _] _] _] _].
    unfold top_kinds, tile_levels in known. rewrite fold_left_app in known.
    intros s (? & ? & _ & named). unfold at_first. rewrite <- named. eapply tells_first; eauto. now rewrite named.
  Qed.

  Lemma is_at_alike step first second : alike first second -> is_at step first -> is_at step second.
  Proof. intros ? own s ?%own. eapply tells_alike; eauto. Qed.

  Lemma is_at_later step items count n : 0 <= n < span (turns c count) -> is_at step items ->
    is_at (step * span (turns c count) + n) (follow (turns c count) n items).
  Proof. intros ? own s ?. now apply tells_follow, own, turns_labelled. Qed.

  Lemma is_at_cells step items : is_at step items ->
    tells r (pattern_of cells) (stack (counted_cells r) (tile_levels c)) step items.
  Proof. intros own. apply own, tiles_labelled. Qed.
End Cycling.
