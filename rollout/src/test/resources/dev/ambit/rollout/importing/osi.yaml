version: 0.1.1
semantic_model:
  - name: market
    datasets:
      - name: sales
        source: warehouse.public.sale
        primary_key: [buyer_id]
        description: One row for each sale
        ai_context: {synonyms: [deals], examples: ["What did we sell?"]}
        fields:
          - name: gross
            expression:
              dialects:
                - {dialect: SNOWFLAKE, expression: "amount::number + 1"}
                - dialect: ANSI_SQL
                  expression: |
                    sales.amount -- before the fee
                      + 1
          - name: state
            expression: {dialects: [{dialect: ANSI_SQL, expression: state}]}
            ai_context: Open sales may still fall through
          - name: amount
            expression: {dialects: [{dialect: ANSI_SQL, expression: amount / 100}]}
          - name: cost
            expression: {dialects: [{dialect: ANSI_SQL, expression: cost}]}
        metrics:
          - name: sale_count
            expression: {dialects: [{dialect: ANSI_SQL, expression: COUNT(*)}]}
      - name: buyers
        source: '"public"."buyer"'
        primary_key: [id]
      - name: people
        source: public.person
      - name: recent
        source: SELECT * FROM sale
    relationships:
      - {name: bought_by, from: sales, to: buyers, from_columns: [buyer_id], to_columns: [id]}
      - {name: sold_by, from: sales, to: people, from_columns: [owner], to_columns: [id]}
    metrics:
      - name: doubled
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.gross * 2)}]}
      - name: per_buyer
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.gross) / COUNT(DISTINCT buyers.id)}]}
      - name: mixed
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.gross * buyers.id)}]}
      - name: cube
        expression: {dialects: [{dialect: MDX, expression: "[Measures].[Sales]"}]}
      - name: heads
        expression: {dialects: [{dialect: ANSI_SQL, expression: COUNT(people.id)}]}
